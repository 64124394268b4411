import pMap from 'p-map';
import type { Node } from '../../model/cluster/types';
import { DAEMON_LINES, digestDaemonLog, reachesFirstAttempt } from '../../model/node-log/daemon-log';
import { digestDrainLog, DRAIN_LINES } from '../../model/node-log/drain-log';
import { LogFilter } from '../../model/node-log/log-filter';
import {
  CONTROLLER,
  CONTROLLER_LOG_KEY,
  CONTROLLER_PODS,
  DAEMON,
  daemonLogKey,
  daemonPodsOn,
  isSilent,
  newestPod,
} from '../../model/node-log/sources';
import { MB } from '../../model/text/size';
import { MINUTE, SECOND } from '../../model/text/time';
import type { ListQuery } from '../../model/assessment/wanted-reads';
import { statusCodeOf } from '../errors';
import type { Port, ReadOptions } from '../port';
import { readList } from '../read-list';
import { fetchLog, type LogAddress } from './log-cursor';
import { maskedLines } from './masked-slices';

const AT_ONCE = 3;
/** A kubelet that is cut off keeps the API server waiting for half a minute. */
export const NODE_LOG_TIMEOUT = 5 * SECOND;
/** No log is begun later than this into a round. The rest have their turn in the next. */
const ROUND = 4 * SECOND;
const LIMIT_BYTES = 2 * MB;
/** The server cuts a reply at its end, which is the part that counts, so one that is too long is asked for shorter. */
const TAIL_LINES = [5000, 300];
const LONGEST_LINE = 8000;
/** A first error stays the first, but the pods that hold a drain change. */
const [DAEMON_MAX_AGE, CONTROLLER_MAX_AGE] = [5 * MINUTE, MINUTE];
const RETRY = MINUTE;

interface Wanted {
  key: string;
  /** When this changes, the log is read again at once. */
  occasion: string;
  pods: ListQuery;
  /** Null for a log that cannot be fetched now. */
  digest: ((pod: string, options: ReadOptions) => Promise<string[]>) | null;
  maxAge: number;
}

const masked = async (lines: readonly string[]): Promise<string> =>
  (await maskedLines(lines)).map((line) => line.slice(0, LONGEST_LINE)).join('\n');

const wholeLines = (text: string): string => text.slice(0, text.lastIndexOf('\n') + 1);

/** The few lines that findings need from the daemons' and the controller's logs, masked. */
export class NodeLogs {
  private known = new Map<string, { occasion: string; dueAt: number; text: string }>();
  private logs: Record<string, string> = {};

  constructor(private readonly port: Port) {}

  /** By key: the same object while nothing has changed. It never rejects. One call at a time. */
  async read(
    degraded: readonly Node[],
    blocked: readonly string[],
    signal: AbortSignal,
  ): Promise<Record<string, string>> {
    const wanted = [
      ...(blocked.length > 0 ? [this.controllerLog(blocked)] : []),
      ...degraded.map((node) => this.daemonLog(node)),
    ];
    this.known = new Map([...this.known].filter(([key]) => wanted.some((log) => log.key === key)));
    const began = performance.now();
    const due = wanted.filter(({ key, occasion }) => {
      const known = this.known.get(key);
      return known?.occasion !== occasion || began >= known.dueAt;
    });
    const refreshInTime = async (log: Wanted): Promise<void> => {
      if (!signal.aborted && performance.now() - began < ROUND) await this.refresh(log, signal);
    };
    await pMap(due, refreshInTime, { concurrency: AT_ONCE });

    const logs = [...this.known].flatMap(([key, { text }]) => (text ? [[key, text] as const] : []));
    if (logs.length !== Object.keys(this.logs).length || logs.some(([key, log]) => this.logs[key] !== log))
      this.logs = Object.fromEntries(logs);
    return this.logs;
  }

  /** What was read before stays if the log cannot be read now. */
  private async refresh({ key, occasion, pods, digest, maxAge }: Wanted, signal: AbortSignal): Promise<void> {
    if (!digest) return;
    let text = this.known.get(key)?.text ?? '';
    let rest = RETRY;
    try {
      const pod = newestPod([...(await readList(this.port, pods, signal)).objects.values()]);
      const lines = pod && (await digest(pod.metadata.name, { timeout: NODE_LOG_TIMEOUT, signal }));
      if (lines) {
        text = await masked(lines);
        rest = maxAge;
      }
    } catch {
      if (signal.aborted) return;
    }
    this.known.set(key, { occasion, dueAt: performance.now() + rest, text });
  }

  private daemonLog(node: Node): Wanted {
    return {
      key: daemonLogKey(node.name),
      occasion: [node.currentConfig, node.desiredConfig, node.desiredImage, node.readySince].join(),
      pods: daemonPodsOn(node.name),
      digest: isSilent(node) ? null : (pod, options) => this.digestDaemon(pod, options),
      maxAge: DAEMON_MAX_AGE,
    };
  }

  private controllerLog(blocked: readonly string[]): Wanted {
    const digest: Wanted['digest'] = async (pod, options) => {
      const { text } = await this.tail({ pod, container: CONTROLLER }, options);
      return digestDrainLog(new LogFilter(DRAIN_LINES).add(text));
    };
    const occasion = blocked.join();
    return { key: CONTROLLER_LOG_KEY, occasion, pods: CONTROLLER_PODS, digest, maxAge: CONTROLLER_MAX_AGE };
  }

  /** Goes back to the first attempt at the target: the log's end, its start, then the container before a reboot. */
  private async digestDaemon(pod: string, options: ReadOptions): Promise<string[]> {
    const address = { pod, container: DAEMON };
    const end = await this.tail(address, options);
    const earlier = [
      async () =>
        end.isWhole
          ? ''
          : wholeLines(await fetchLog(this.port, address, { limitBytes: LIMIT_BYTES }, options)),
      async () => (await this.tail({ ...address, previous: true }, options)).text,
    ];
    let { text } = end;
    let filter = new LogFilter(DAEMON_LINES).add(text);
    for (const read of earlier) {
      if (reachesFirstAttempt(filter.kept)) break;
      // A 400 says that there was no container before.
      const before = await read().catch((error) =>
        statusCodeOf(error) === 400 ? '' : Promise.reject(error),
      );
      filter = new LogFilter(DAEMON_LINES).add((text = `${before}\n${text}`));
    }
    return digestDaemonLog(filter);
  }

  private async tail(address: LogAddress, options: ReadOptions): Promise<{ text: string; isWhole: boolean }> {
    for (const tailLines of TAIL_LINES) {
      const text = await fetchLog(this.port, address, { tailLines, limitBytes: LIMIT_BYTES }, options);
      if (new Blob([text]).size < LIMIT_BYTES) return { text, isWhole: text.split('\n').length <= tailLines };
    }
    return { text: '', isWhole: false };
  }
}
