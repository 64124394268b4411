import type { ClusterView } from '../../feed/cluster-view';
import { clusterChoice } from '../../live/cluster-choice';
import { inSlices } from '../../live/in-slices';
import { pageHistory } from '../../live/timeline/page-history';
import type { Replay } from '../../live/timeline/store';
import type { Dossier } from '../../history/evidence/dossier';
import { type ExportOptions, gatherEvidence } from '../../history/evidence/gather';
import { hostMaskOf } from '../../history/evidence/hosts';
import { rewriteRecording } from '../../history/recording/rewrite';
import { isoTime, MINUTE } from '../../model/text/time';
import type { Translate } from '../../model/text/translate';
import type { Timeline } from '../../history/timeline/timeline';

export const fileName = ({ observed }: Timeline, ending: string): string =>
  `pool-progress-${isoTime(observed?.to ?? 0).replace(/[-:]/g, '')}.${ending}`;

const bytesOf = async (replay: Replay | null): Promise<Uint8Array> =>
  replay?.recording.bytes ?? pageHistory.recording();

export async function recordingBytes(
  replay: Replay | null,
  whole: Timeline,
  { replaceHosts, includeCommands }: ExportOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  return inSlices(
    rewriteRecording(await bytesOf(replay), {
      mask: replaceHosts ? hostMaskOf(whole) : null,
      includeCommands,
    }),
  );
}

export async function dossierOf(
  { assessment, stale }: ClusterView,
  replay: Replay | null,
  timeline: Timeline,
  whole: Timeline,
  options: ExportOptions & { listsIncidents: boolean },
  t: Translate,
): Promise<Dossier> {
  const caveat = [
    replay && t('Taken from a recording.'),
    stale && t('The cluster had stopped answering, so this is the last that was seen.'),
    assessment.now < (timeline.observed?.to ?? 0) - MINUTE &&
      t('The clock had gone back, so the history goes on past this instant.'),
  ].find((text) => typeof text === 'string');
  const recording = options.listsIncidents ? await bytesOf(replay) : undefined;
  const subject = { assessment, timeline, whole, caveat };
  return inSlices(gatherEvidence(subject, { ...options, choice: clusterChoice(), recording }, t));
}
