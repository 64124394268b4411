import { cleanLines } from '../../model/build-log/clean';
import { redact } from '../../model/text/redact';

const SLICE_CHARACTERS = 500_000;
const KEY_CHARACTERS = 20_000;

/** The one door for live logs. It cleans and masks raw lines a slice at a time, and lets the page breathe between slices. */
export async function* maskedSlices(lines: readonly string[]): AsyncGenerator<string[]> {
  let start = 0;
  let size = 0;
  let inKey = false;
  for (const [index, line] of lines.entries()) {
    size += line.length + 1;
    // A private key is masked only when it is seen whole.
    if (line.includes('PRIVATE KEY-----')) inKey = !line.includes('-----END');
    if (size < SLICE_CHARACTERS + (inKey ? KEY_CHARACTERS : 0) && index < lines.length - 1) continue;
    if (start) await new Promise((resolve) => setTimeout(resolve));
    yield redact(cleanLines(`${lines.slice(start, index + 1).join('\n')}\n`).join('\n')).split('\n');
    start = index + 1;
    size = 0;
  }
}

export async function maskedLines(lines: readonly string[]): Promise<string[]> {
  const slices: string[][] = [];
  for await (const slice of maskedSlices(lines)) slices.push(slice);
  return slices.flat();
}
