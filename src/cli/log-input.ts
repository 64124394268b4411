import { createReadStream } from 'node:fs';
import { constants } from 'node:zlib';
import { UserError } from '../model/basics/user-error';
import { type Bytes, gunzipped, packingOf, peek } from '../saved/sources/bytes';
import { decode } from '../saved/text/decode';
import { describePaths } from './terminal';

const HEAD_LENGTH = 1024;
/** Past this, the rest of a line is dropped, so that memory stays bounded. */
const LONGEST_LINE = 1 << 20;
/** A pipe may give a line at a time, and a credential that spans lines is masked only when seen whole. */
const PIECE_LENGTH = 1 << 20;

function looksBinary(text: string): boolean {
  // eslint-disable-next-line no-control-regex
  return (text.match(/[\0-\x06\x0e-\x1a\ufffd]/g)?.length ?? 0) > text.length / 10;
}

async function* textOf(source: Bytes): AsyncGenerator<string> {
  let { head, bytes } = await peek(source);
  // A download that was cut short is read as far as it goes.
  if (packingOf(head) === 'gzip')
    ({ head, bytes } = await peek(gunzipped(bytes, { finishFlush: constants.Z_SYNC_FLUSH })));
  const text = decode(head, bytes);
  if (looksBinary(text.start.slice(0, HEAD_LENGTH))) {
    throw new Error(
      'this is not a text log. For an archive or a must-gather, use "report"; save UTF-16 as UTF-8',
    );
  }
  yield* text.chunks;
}

const REASONS: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'this is a folder. For a must-gather, use "report"',
  EACCES: 'permission denied',
  Z_DATA_ERROR: 'the gzip data is damaged',
};

/** A log file or standard input, plain or gzipped, in pieces that each end with a whole line. */
export async function* readLogText(path: string): AsyncGenerator<string> {
  let piece = '';
  let partial = '';
  let empty = true;
  try {
    for await (const text of textOf(path === '-' ? process.stdin : createReadStream(path))) {
      empty &&= !text.trim();
      const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
      if (end) {
        piece += partial + text.slice(0, end);
        partial = text.slice(end);
      } else if (partial.length < LONGEST_LINE) partial += text;
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = '';
    }
    if (empty) throw new Error('the log is empty');
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UserError(`${describePaths([path])}: ${REASONS[code] ?? message}.`);
  }
  yield piece + partial;
}
