/** Findings are not recorded, and assessing every instant would take minutes. So a recording is sampled. */
import type { Assessment } from '../../model/assessment/assessment';
import { sum, unique } from '../../model/basics/collections';
import { MINUTE } from '../../model/text/time';
import type { Translate } from '../../model/text/translate';
import type { Instant, Recording } from './recording';

const EVEN_SAMPLES = 200;
const MOST_CHANGES = 200;
/** Three and a half days. A longer recording is sampled less often than each minute. */
const MOST_MINUTES = 5000;

/** A stall is a quiet time with few frames, which samples by count would step over. */
function eachMinute(frames: readonly Instant[]): number[] {
  const lengths = frames.map(({ at, gap }, index) => (gap ? 0 : at - (frames[index - 1]?.at ?? at)));
  const step = Math.max(MINUTE, sum(lengths) / MOST_MINUTES);
  let watched = 0;
  return lengths.flatMap((length, index) => {
    const before = Math.floor(watched / step);
    watched += length;
    return Math.floor(watched / step) > before ? [index] : [];
  });
}

/** Evenly through the recording's frames and its time, and on both sides of each change to a pool's state. */
function framesToAssess(recording: Recording, last: number): number[] {
  const changes = [...recording.timeline.lanes.pool.values()]
    .flatMap(({ marks }) => marks.map(({ seenAt }) => recording.frameAt(seenAt)))
    .filter((index) => index <= last)
    .sort((a, b) => a - b)
    .slice(-MOST_CHANGES);
  const even = Array.from({ length: EVEN_SAMPLES + 1 }, (_, step) =>
    Math.round((step * last) / EVEN_SAMPLES),
  );
  const timed = eachMinute(recording.frames.slice(0, last + 1));
  return unique([...even, ...timed, ...changes.flatMap((index) => [index - 1, index])])
    .filter((index) => index >= 0)
    .sort((a, b) => a - b);
}

interface Sample {
  index: number;
  assessment: Assessment;
  raised: string;
}

/** Oldest first, up to frame `last`. Where two samples differ in findings, the frames of that change are among them. */
export function* sampleRecording(recording: Recording, last: number, t: Translate): Generator<Sample> {
  function sampleAt(index: number): Sample {
    const { assessment } = recording.replay(index, t);
    const raised = assessment.findings.map(({ id, severity, subjects }) => [id, severity, subjects[0]?.name]);
    return { index, assessment, raised: raised.sort().join() };
  }
  function* between(before: Sample, after: Sample): Generator<Sample> {
    if (before.raised === after.raised || after.index - before.index < 2) return;
    const middle = sampleAt((before.index + after.index) >>> 1);
    yield* between(before, middle);
    yield middle;
    yield* between(middle, after);
  }
  let previous: Sample | undefined;
  for (const index of framesToAssess(recording, last)) {
    const sample = sampleAt(index);
    if (previous) yield* between(previous, sample);
    yield sample;
    previous = sample;
  }
}
