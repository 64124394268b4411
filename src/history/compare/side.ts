import { compareSeverity, type Finding } from '../../model/report/report';
import type { Translate } from '../../model/text/translate';
import { readRecap } from '../recap';
import type { Recording } from '../recording/recording';
import type { Check } from '../timeline/checks/check';
import { durationsOf, type Durations } from '../timeline/durations';
import type { Period } from '../timeline/lane';

/** What a comparison needs of one recording, which can then be let go. */
export interface Side {
  name: string;
  observed: Period;
  unobserved: number;
  /** Its recorder was stopped in the middle of a write, or the file was not copied whole. */
  cutShort: boolean;
  release: string | null;
  previousRelease: string | null;
  /** As they were at the end. */
  pools: { name: string; state: string; total: number; slots: number }[];
  durations: Durations;
  /** By id: the worst severity with which it was raised, and whether it still held at the end. */
  findings: Map<string, { severity: Finding['severity']; atEnd: boolean }>;
  checks: Check[];
}

/** The caller may rest at each step. */
export function* readSide(name: string, recording: Recording, t: Translate): Generator<void, Side> {
  const { timeline, frames } = recording;
  const observed = timeline.observed ?? { from: 0, to: 0 };
  const findings: Side['findings'] = new Map();
  for (const { finding, to } of (yield* readRecap(recording.bytes, timeline, t)).incidents) {
    const known = findings.get(finding.id);
    findings.set(finding.id, {
      severity:
        known && compareSeverity(known.severity, finding.severity) > 0 ? known.severity : finding.severity,
      atEnd: known?.atEnd || to === null,
    });
  }
  const last = recording.replay(frames.length - 1, t).assessment;
  return {
    name,
    observed,
    unobserved: timeline.unobserved,
    cutShort: recording.cutShort,
    release: last.cluster.version?.target ?? null,
    previousRelease: last.cluster.version?.previous ?? null,
    pools: last.pools.map(({ name, state, total, slots }) => ({ name, state, total, slots })),
    durations: durationsOf(timeline),
    findings,
    checks: timeline.checks(t),
  };
}
