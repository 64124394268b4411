/** Findings are not recorded, and assessing every instant would take minutes. So a recording is sampled. */
import type { Assessment } from '../../model/assessment/assessment';
import { isSameIncident } from '../../model/report/carries-on';
import { MINUTE } from '../../model/text/time';
import type { Translate } from '../../model/text/translate';
import type { Withholder } from '../../model/withhold/withholder';
import { lengthOf } from '../timeline/lane';
import type { Timeline } from '../timeline/timeline';
import { unpackLines } from './blocks';
import { Decoder } from './decoder';
import { applyChanges, type Changes, type Frame } from './observation';
import { Replayer } from './replayer';

const EVEN_SAMPLES = 200;
const MOST_CHANGES = 200;
/** Three and a half days of up to 200 nodes, or eight hours of 2,000. Past that, samples are more than a minute apart. */
const MOST_NODE_MINUTES = 1_000_000;
const FEWEST_NODES = 200;

interface Sample {
  /** Among the frames since the sample before. */
  index: number;
  assessment: Assessment;
  /** Nobody watched just before it. */
  gap: boolean;
}

const goesOnIn = ({ assessment }: Sample, other: Sample): boolean =>
  assessment.findings.every((one) =>
    other.assessment.findings.some((each) => each.severity === one.severity && isSameIncident(one, each)),
  );

/** Samples go by time as well as by count, since a stall is a quiet time with few frames. */
function scheduleOf({ observed, unobserved, frameCount, lanes }: Timeline) {
  const watched = observed ? lengthOf(observed) - unobserved : 0;
  const nodes = Math.max(FEWEST_NODES, lanes.node.size);
  const changes = [...lanes.pool.values()].flatMap(({ marks }) => marks.map(({ seenAt }) => seenAt));
  return {
    until: observed?.to ?? Infinity,
    mostFrames: frameCount / EVEN_SAMPLES,
    longest: Math.max(MINUTE, (watched * nodes) / MOST_NODE_MINUTES),
    poolChanges: new Set(changes.sort((a, b) => a - b).slice(-MOST_CHANGES)),
  };
}

/**
 * Oldest first, over the time that `timeline` covers, in one pass that keeps only the frames since the last sample.
 * Where two samples differ in findings, the frames of that change are among them. At each null the caller may rest.
 */
export function* sampleRecording(
  bytes: Uint8Array,
  timeline: Timeline,
  t: Translate,
  withholder?: Withholder,
): Generator<Sample | null> {
  const { until, mostFrames, longest, poolChanges } = scheduleOf(timeline);
  const replayer = new Replayer();
  const frames: Frame[] = [];
  let tables: Changes = new Map();
  let previous: Sample | undefined;

  function tablesAt(index: number): Changes {
    const then: Changes = new Map([...tables].map(([name, table]) => [name, new Map(table)]));
    for (const { changes } of frames.slice(0, index + 1)) applyChanges(then, changes);
    return then;
  }

  function sampleAt(index: number, then = tablesAt(index)): Sample {
    const { at, gap } = frames[index] as Frame;
    const { assessment } = replayer.observe((name) => [...(then.get(name) ?? [])], at, t);
    return { index, assessment, gap };
  }

  function* between(before: Sample, after: Sample): Generator<Sample> {
    if (after.index - before.index < 2 || (goesOnIn(before, after) && goesOnIn(after, before))) return;
    const middle = sampleAt((before.index + after.index) >> 1);
    yield* between(before, middle);
    yield middle;
    yield* between(middle, after);
  }

  function* takeFirst(count: number): Generator<Sample> {
    if (count === 0) return;
    const latest = tablesAt(count - 1);
    const sample = sampleAt(count - 1, latest);
    if (previous) yield* between(previous, sample);
    yield sample;
    previous = { ...sample, index: -1 };
    tables = latest;
    frames.splice(0, count);
  }

  const decoder = new Decoder();
  for (const line of unpackLines(bytes)) {
    const frame = decoder.read(withholder?.line(line) ?? line);
    yield null;
    if (!frame) continue;
    if (frame.at > until) break;
    const changesPool = poolChanges.has(frame.at);
    if (changesPool || frame.at - (previous?.assessment.now ?? 0) > longest) yield* takeFirst(frames.length);
    frames.push(frame);
    if (changesPool || !previous || frames.length >= mostFrames) yield* takeFirst(frames.length);
  }
  yield* takeFirst(frames.length);
}
