import { UserError } from '../../model/basics/user-error';
import type { Withholder } from '../../model/withhold/withholder';
import { unpackLines } from './blocks';
import { Decoder, notARecording } from './decoder';
import { isGzip } from './format';
import type { Frame } from './observation';

/** Hands over each line, with the frame that it ends. The caller may rest at each step. */
export function* readFrames(
  bytes: Uint8Array,
  onLine: (line: string, frame: Frame | null) => void,
  withholder?: Withholder,
): Generator<void, { cutShort: boolean }> {
  const decoder = new Decoder();
  const lines = unpackLines(bytes);
  let hasLine = false;
  let hasFrame = false;
  let next = lines.next();
  for (; !next.done; next = lines.next()) {
    const line = withholder?.line(next.value) ?? next.value;
    const frame = decoder.read(line);
    hasLine = true;
    hasFrame ||= frame !== null;
    yield onLine(line, frame);
  }
  if (!hasLine && !isGzip(bytes)) throw notARecording();
  if (!hasFrame) throw new UserError('The recording ends before its first instant.');
  return { cutShort: next.value };
}
