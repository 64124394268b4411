import { latest, parseTime } from '../model/text/time';
import { redact } from '../model/text/redact';
import { type LineSelector, timeIn } from '../model/node-log/log-filter';
import { type Excerpt, Excerpts } from './log-excerpts';

const CUT_NOTE = '[Earlier lines were left out: the saved log is too long.]\n';

/** What a must-gather, `oc logs --timestamps` and CRI-O put before a line. */
const STAMP = /^\d{4}-\d\d-\d\dT\S+/;
const SEARCHED_FOR_TIME = 64_000;

interface Tail {
  bytes: Buffer;
  /** Of the whole log, in bytes and in characters. */
  size: number;
  length: number;
  excerpts: Excerpt[];
}

function toText({ bytes, size, length, excerpts }: Tail): string {
  if (bytes.length === size) return bytes.toString();
  // From a whole line: half of one could hold half of a credential, which no mask would match.
  const tail = bytes.toString('utf8', bytes.indexOf('\n') + 1 || bytes.length);
  const tailStart = length - tail.length;
  let text = '';
  let end = 0;
  for (const excerpt of excerpts.filter(({ start }) => start < tailStart)) {
    text += (excerpt.start > end ? CUT_NOTE : '') + excerpt.bytes.toString();
    end = excerpt.end;
  }
  return text + (tailStart > end ? CUT_NOTE + tail : tail.slice(end - tailStart));
}

function lastTime({ bytes }: Tail, near: number): number | null {
  for (const line of bytes.subarray(-SEARCHED_FOR_TIME).toString().split('\n').reverse()) {
    const time = parseTime(STAMP.exec(line)?.[0]) ?? timeIn(line, near);
    if (time !== null) return time;
  }
  return null;
}

/** The ends of logs. The more logs there are, the less of each is kept. */
export class LogTails {
  private readonly tails = new Map<string, Tail>();

  constructor(
    private readonly mostOfOne: number,
    private readonly mostOfAll: number,
  ) {}

  /** The lines that `selector` keeps stay, wherever they are in the log. */
  async add(key: string, chunks: AsyncIterable<string>, selector?: LineSelector): Promise<void> {
    const excerpts = selector && new Excerpts(selector);
    const held: Buffer[] = [];
    let size = 0;
    let length = 0;
    let heldSize = 0;
    for await (const chunk of chunks) {
      const bytes = Buffer.from(chunk);
      held.push(bytes);
      excerpts?.add(chunk);
      length += chunk.length;
      size += bytes.length;
      heldSize += bytes.length;
      while (heldSize - (held[0]?.length ?? 0) >= this.mostOfOne) heldSize -= held.shift()?.length ?? 0;
    }
    // A log only grows, so of two copies the longer is the newer.
    if (size <= (this.tails.get(key)?.size ?? 0)) return;
    this.tails.set(key, { bytes: Buffer.concat(held), size, length, excerpts: excerpts?.finish() ?? [] });
    // Halving, so that the tails are cut again only now and then.
    const share = Math.min(this.mostOfOne, this.mostOfAll / 2 ** Math.ceil(Math.log2(this.tails.size)));
    for (const tail of this.tails.values()) {
      if (tail.bytes.length > share) tail.bytes = Buffer.from(tail.bytes.subarray(-share));
    }
  }

  /** Of the newest line. One that states no year gets that which puts it closest to `near`. */
  newestTime(near: number): number | null {
    return latest([...this.tails.values()].map((tail) => lastTime(tail, near)));
  }

  /** Masked: this is the one way from a saved log into a snapshot. */
  texts(): Record<string, string> {
    return Object.fromEntries([...this.tails].map(([key, tail]) => [key, redact(toText(tail))]));
  }
}
