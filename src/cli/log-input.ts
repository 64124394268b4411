import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { UserError } from '../model/user-error';
import { type Bytes, packingOf, peek } from '../saved/sources/bytes';
import { encodingOf, decode } from '../saved/text/decode';
import { describePaths } from './terminal';

const HEAD_BYTES = 1024;
/** Past this, the rest of a line is dropped, so that memory stays bounded. */
const LONGEST_LINE = 1 << 20;

function looksBinary(text: string): boolean {
  // eslint-disable-next-line no-control-regex
  return (text.match(/[\0-\x06\x0e-\x1a\ufffd]/g)?.length ?? 0) > text.length / 10;
}

async function* textOf(source: Bytes): AsyncGenerator<string> {
  let { head, bytes } = await peek(source);
  if (packingOf(head) === 'gzip') {
    // An error in either stream surfaces as it is read. A download that was cut short is read as far as it goes.
    const gunzip = createGunzip({ finishFlush: constants.Z_SYNC_FLUSH });
    ({ head, bytes } = await peek(pipeline(Readable.from(bytes), gunzip, () => undefined)));
  }
  const encoding = encodingOf(head) ?? 'utf-8';
  if (looksBinary(new TextDecoder(encoding).decode(head.subarray(0, HEAD_BYTES)))) {
    throw new Error('this is not a text log. For an archive or a must-gather, use "report"');
  }
  yield* decode(bytes, encoding);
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
    for await (const text of textOf(path === '-' ? process.stdin : createReadStream(path))) {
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
    throw new UserError(`${describePaths([path])}: ${REASONS[code] ?? message}.`);
  }
  yield partial;
}
