import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { UserError } from '../model/user-error';

const HEAD_BYTES = 1024;
/** Past this, the rest of a line is dropped, so that memory stays bounded. */
const LONGEST_LINE = 1 << 20;

type Bytes = AsyncIterable<Buffer>;

async function peek(source: Bytes): Promise<[head: Buffer, whole: Bytes]> {
  const chunks = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* whole(): Bytes {
    yield head;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  return [head.subarray(0, HEAD_BYTES), whole()];
}

/** PowerShell's `>` writes UTF-16. Without a byte order mark, its zero bytes give it away. */
function encodingOf(head: Buffer): string {
  if ((head[0] === 0xff && head[1] === 0xfe) || (head[0] && head[1] === 0 && head[3] === 0))
    return 'utf-16le';
  if ((head[0] === 0xfe && head[1] === 0xff) || (head[0] === 0 && head[1] && head[2] === 0))
    return 'utf-16be';
  return 'utf-8';
}

function looksBinary(text: string): boolean {
  // eslint-disable-next-line no-control-regex
  return (text.match(/[\0-\x06\x0e-\x1a\ufffd]/g)?.length ?? 0) > text.length / 10;
}

async function* decode(source: Bytes): AsyncGenerator<string> {
  let [head, bytes] = await peek(source);
  if (head[0] === 0x1f && head[1] === 0x8b) {
    // An error in either stream surfaces in the loop below. A download that was cut short is read as far as it goes.
    const gunzip = createGunzip({ finishFlush: constants.Z_SYNC_FLUSH });
    [head, bytes] = await peek(pipeline(Readable.from(bytes), gunzip, () => undefined));
  }
  const encoding = encodingOf(head);
  if (looksBinary(new TextDecoder(encoding).decode(head))) {
    throw new Error('this is not a text log. For an archive or a must-gather, use "report"');
  }
  const decoder = new TextDecoder(encoding);
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
}

const REASONS: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'this is a folder. For a must-gather, use "report"',
  EACCES: 'permission denied',
  Z_DATA_ERROR: 'the gzip data is damaged',
};

/** A log file or standard input, plain or gzipped, in pieces that each end with a whole line. */
export async function* readLogText(path: string): AsyncGenerator<string> {
  let partial = '';
  let empty = true;
  try {
    for await (const text of decode(path === '-' ? process.stdin : createReadStream(path))) {
      empty &&= !text.trim();
      const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
      if (end) {
        yield partial + text.slice(0, end);
        partial = text.slice(end);
      } else if (partial.length < LONGEST_LINE) partial += text;
    }
    if (empty) throw new Error('the log is empty');
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UserError(`${path === '-' ? 'standard input' : path}: ${REASONS[code] ?? message}.`);
  }
  yield partial;
}
