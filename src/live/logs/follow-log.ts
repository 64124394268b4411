import { messageOf, statusCodeOf } from '../../feed/errors';
import { logCursor, type LogAddress } from '../../feed/logs/log-cursor';
import { maskedSlices } from '../../feed/logs/masked-slices';
import { concludeScan, type LogReading } from '../../model/build-log/read-log';
import { scanLines, startScan } from '../../model/build-log/scan';
import { consolePort } from '../console-port';

/** A page keeps the end of a log, up to whichever of these comes first. */
export const LOG_LIMIT = { lines: 50_000, megabytes: 10 };

const POLL = 1500;
const LONGEST_WAIT = 15_000;

export interface PodLog {
  status: 'loading' | 'following' | 'reconnecting' | 'complete' | 'gone' | 'forbidden';
  /** The server's words, when the last read failed. */
  error: string | null;
  /** Cleaned and masked. */
  lines: readonly string[];
  /** Earlier lines were left out. */
  truncated: boolean;
  /** Its `errorIndex` points into `lines`. Null until a line has come. */
  reading: LogReading | null;
}

export const LOADING_LOG: PodLog = {
  status: 'loading',
  error: null,
  lines: [],
  truncated: false,
  reading: null,
};

function withinLimit(lines: readonly string[]): readonly string[] {
  let start = lines.length;
  let room = LOG_LIMIT.megabytes * 1e6;
  while (start > 0 && lines.length - start < LOG_LIMIT.lines && room > 0) room -= lines[--start]?.length ?? 0;
  return start ? lines.slice(start) : lines;
}

/** Reports a log as it grows, and picks up where it left off after a failure. Returns a function that stops it. */
export function followLog(
  address: LogAddress,
  hasEnded: () => boolean,
  report: (log: PodLog) => void,
  timeout?: number,
): () => void {
  const read = logCursor(consolePort, address, LOG_LIMIT.lines);
  let scan = startScan();
  let log = LOADING_LOG;
  let failures = 0;
  let stopped = false;
  let timer: ReturnType<typeof setTimeout>;

  async function readOn(): Promise<Partial<PodLog>> {
    // Asked first: a container that ends during the request may have printed more.
    const ended = hasEnded();
    const piece = await read(ended, { timeout });
    const fresh = withinLimit(piece.lines);
    const state = { status: ended ? 'complete' : 'following', error: null } as const;
    if (!fresh.length) return state;

    const gap = piece.gap || fresh !== piece.lines;
    // A later step may have begun in the gap.
    if (gap) scan = startScan();
    let all = gap ? [] : log.lines;
    for await (const slice of maskedSlices(fresh)) {
      if (stopped) break;
      scanLines(scan, slice);
      all = all.concat(slice);
    }
    const lines = withinLimit(all);
    const reading = concludeScan(scan);
    const errorIndex = (reading.errorIndex ?? -1) - (scan.lines - lines.length);
    return {
      ...state,
      lines,
      truncated: log.truncated || gap || lines !== all,
      reading: { ...reading, errorIndex: errorIndex < 0 ? null : errorIndex },
    };
  }

  function afterFailure(error: unknown): Partial<PodLog> {
    const code = statusCodeOf(error);
    // A 400 says that the container is not there: not yet, or no longer.
    const gone = code === 404 || (code === 400 && hasEnded());
    return {
      status: code === 403 ? 'forbidden' : gone ? 'gone' : 'reconnecting',
      error: messageOf(error),
    };
  }

  async function poll(): Promise<void> {
    const change = await readOn().catch(afterFailure);
    if (stopped) return;
    if (change.lines || change.status !== log.status) report((log = { ...log, ...change }));
    failures = log.status === 'reconnecting' ? failures + 1 : 0;
    if (failures || log.status === 'following') {
      timer = setTimeout(poll, Math.min(POLL * 1.5 ** failures, LONGEST_WAIT));
    }
  }

  void poll();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
