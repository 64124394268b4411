import type { Assessment } from '../../model/assessment/assessment';
import { choiceForExport, type ClusterChoice, commandsFor } from '../../model/text/cluster-options';
import type { Translate } from '../../model/text/translate';
import { withheldAssessment, Withholder } from '../../model/withhold/withholder';
import { readRecap } from '../recap';
import { timelineOfInstant } from '../timeline/one-instant';
import { type Dossier, type Subject, toDossier } from './dossier';
import { hostMaskOf } from './hosts';

export interface ExportOptions {
  replaceHosts?: boolean;
  includeCommands?: boolean;
}

interface EvidenceOptions extends ExportOptions {
  /** The cluster that printed commands act on. */
  choice: ClusterChoice;
  /** What the timeline was read from. Only the incidents need it, and they take long to find. */
  recording?: Uint8Array;
  /** Turns the assessment into the one that was asked for. */
  judge?(assessment: Assessment): Assessment;
}

/** Everything that an export shows, fit to be handed on. The caller may rest at each step. */
export function* gatherEvidence(
  subject: Pick<Subject, 'assessment'> & Partial<Subject>,
  { replaceHosts, includeCommands, choice, recording, judge }: EvidenceOptions,
  t: Translate,
): Generator<void, Dossier> {
  const withholder = includeCommands ? undefined : new Withholder();
  // This and the next step each copy the cluster. In this order, the two copies are never held at once.
  const recap =
    recording && subject.timeline && (yield* readRecap(recording, subject.timeline, t, withholder));
  const shown = includeCommands ? subject.assessment : withheldAssessment(subject.assessment, t);
  const assessment = judge?.(shown) ?? shown;
  const { timeline = timelineOfInstant({ assessment }), whole = timeline } = subject;
  const mask = replaceHosts ? hostMaskOf(whole) : null;
  const dossier = toDossier({ ...subject, assessment, timeline, recap }, mask, t);
  return commandsFor(choiceForExport(choice, replaceHosts), dossier);
}
