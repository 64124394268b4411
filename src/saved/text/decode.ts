import { StringDecoder } from 'node:string_decoder';
import { stripVTControlCharacters } from 'node:util';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** From a file's first bytes; null when it is not text. */
export function encodingOf(head: Buffer): Encoding | null {
  const [first, second, third, fourth] = head;
  if (first === 0xff && second === 0xfe) return third === 0 && fourth === 0 ? null : 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  if (first && !second && third && fourth === 0) return 'utf-16le';
  if (!first && second && !third && fourth) return 'utf-16be';
  return head.subarray(0, 512).includes(0) ? null : 'utf-8';
}

function decoderFor(encoding: Encoding): (bytes: Buffer) => string {
  if (encoding === 'utf-8') {
    const decoder = new StringDecoder();
    return (bytes) => decoder.write(bytes);
  }
  const decoder = new TextDecoder(encoding);
  return (bytes) => decoder.decode(bytes, { stream: true });
}

export async function* decode(bytes: AsyncIterable<Buffer>, encoding: Encoding): AsyncGenerator<string> {
  const toText = decoderFor(encoding);
  for await (const chunk of bytes) yield toText(chunk);
}

function tidy(chunk: string): string {
  let text = chunk.includes('\r') ? chunk.replace(/\r{1,2}\n|\r/g, '\n') : chunk;
  if (text.includes('\x1b')) text = stripVTControlCharacters(text);
  // Joined files have byte order marks in the middle and a Ctrl-Z at the end; web pages indent with no-break spaces.
  return text.replaceAll('\uFEFF', '').replaceAll('\x1a', '').replaceAll('\u00A0', ' ');
}

/** Undoes what Windows, terminals and browsers add to text. */
export async function* tidied(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let held = '';
  for await (const chunk of chunks) {
    const text = held + chunk;
    // A line end or a colour code may go on in the next chunk.
    // eslint-disable-next-line no-control-regex
    held = /(\r{1,2}|\x1b[[\d;?]*)$/.exec(text.slice(-32))?.[0] ?? '';
    yield tidy(text.slice(0, text.length - held.length));
  }
  yield tidy(held);
}
