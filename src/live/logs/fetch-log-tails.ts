import { BUILD_CONTAINER } from '../../model/api/keys';
import type { PodObject } from '../../model/api/objects';
import type { BuildProgress } from '../../model/assessment';
import { attemptState, podFailed } from '../../model/builds/attempts';
import { cleanLines } from '../../model/build-log/clean';
import { digestLines } from '../../model/build-log/digest';
import { logKey } from '../../model/snapshot';
import { logCursor } from './log-cursor';
import { statusCodeOf } from '../errors';

const TAIL_LINES = 10_000;
const TIMEOUT = 8000;
/** How many calls pass before a log that is gone or forbidden is asked for again. */
const REST_CALLS = 20;

interface Tail {
  read: ReturnType<typeof logCursor>;
  lines: string[];
  /** Calls to skip. */
  rest: number;
  busy: boolean;
}

let tails = new Map<string, Tail>();
let answer: Record<string, string> = {};

/** The newest attempt gives the stage, and the newest failed one the cause. */
function wantedPods({ current, build, pods }: BuildProgress): PodObject[] {
  if (!current || build.state === 'succeeded') return [];
  const failed = pods.findLast(podFailed);
  return pods.filter((pod) => (pod === failed || pod === pods.at(-1)) && attemptState(pod) !== 'waiting');
}

async function refresh(tail: Tail, pod: PodObject): Promise<void> {
  if (tail.busy || tail.rest-- > 0) return;
  const ended = attemptState(pod) !== 'running';
  tail.busy = true;
  try {
    const { lines, gap } = await tail.read(ended);
    // A later step may have begun in the gap.
    tail.lines = digestLines([...(gap ? [] : tail.lines), ...cleanLines(lines.join('\n'))]);
    tail.rest = ended ? Infinity : 0;
  } catch (error) {
    const code = statusCodeOf(error);
    tail.rest = code === 403 || code === 404 ? REST_CALLS : 0;
  }
  tail.busy = false;
}

/**
 * Just enough of the current builds' logs to give stage and cause, by `logKey`. It never throws.
 * The same object comes back while nothing has changed.
 */
export async function fetchLogTails(builds: readonly BuildProgress[]): Promise<Record<string, string>> {
  const wanted = builds.flatMap(wantedPods).map((pod) => {
    const { name, uid } = pod.metadata;
    // On 4.17 a later pod takes the same name.
    const id = `${name}/${uid}`;
    const tail = tails.get(id) ?? {
      read: logCursor({ pod: name, container: BUILD_CONTAINER }, TAIL_LINES, TIMEOUT),
      lines: [],
      rest: 0,
      busy: false,
    };
    return { id, pod, tail };
  });
  tails = new Map(wanted.map(({ id, tail }) => [id, tail]));
  await Promise.all(wanted.map(({ tail, pod }) => refresh(tail, pod)));

  const logs = wanted
    .filter(({ tail }) => tail.lines.length)
    .map(({ pod, tail }) => [logKey(pod.metadata.name, BUILD_CONTAINER), tail.lines.join('\n')] as const);
  if (logs.length !== Object.keys(answer).length || logs.some(([key, log]) => answer[key] !== log)) {
    answer = Object.fromEntries(logs);
  }
  return answer;
}
