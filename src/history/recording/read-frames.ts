import { UserError } from '../../model/basics/user-error';
import { unpackLines } from './blocks';
import { Decoder, notARecording } from './decoder';
import { isGzip } from './format';
import type { Frame } from './observation';

/** Hands over each line, with the frame that it ends. The caller may rest at each step. */
export function* readFrames(
  bytes: Uint8Array,
  onLine: (line: string, frame: Frame | null) => void,
): Generator<void, { cutShort: boolean }> {
  const decoder = new Decoder();
  const lines = unpackLines(bytes);
  let hasLine = false;
  let hasFrame = false;
  let next = lines.next();
  for (; !next.done; next = lines.next()) {
    const frame = decoder.read(next.value);
    hasLine = true;
    hasFrame ||= frame !== null;
    yield onLine(next.value, frame);
  }
  if (!hasLine && !isGzip(bytes)) throw notARecording();
  if (!hasFrame) throw new UserError('The recording ends before its first instant.');
  return { cutShort: next.value };
}
