import { stripVTControlCharacters } from 'node:util';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { HEAD_SIZE, type Bytes } from '../sources/bytes';

export interface Text {
  /** Its first 64 kB. */
  start: string;
  chunks: AsyncIterable<string>;
}

/** UTF-8, unless a byte order mark says otherwise. `bytes` begin with `head`. */
export function decode(head: Buffer, bytes: Bytes): Text {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? 'utf-8');
  async function* chunks(): AsyncGenerator<string> {
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  }
  return { start: decoder.decode(head.subarray(0, HEAD_SIZE)), chunks: chunks() };
}

/** At the margin, where no value reaches: the marks of joined files, and the indent of a web page. */
// eslint-disable-next-line no-control-regex
const MARGIN = /\n(?:[\uFEFF\x1a]+|\u00A0[\u00A0 ]*)/g;
/** A line end, a margin or a colour code that may go on in the next chunk. */
// eslint-disable-next-line no-control-regex
const UNFINISHED = /(?:\r{0,2}\n[\uFEFF\x1a\u00A0 ]*|\r{1,2}|\x1b[[\d;?]*)$/;

function tidy(chunk: string): string {
  let text = chunk.includes('\r') ? chunk.replace(/\r{1,2}\n|\r/g, '\n') : chunk;
  if (text.includes('\x1b')) text = stripVTControlCharacters(text);
  if (!['\uFEFF', '\x1a', '\u00A0'].some((mark) => text.includes(mark))) return text;
  return text.replace(MARGIN, (margin) => margin.replaceAll('\u00A0', ' ').replace(/[^\n ]/g, ''));
}

/** Undoes what Windows, terminals and browsers add around YAML and JSON. Neither allows any of it in a value. */
export async function* tidied(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  // The first line has a margin too.
  let held = '\n';
  let added = 1;
  for await (const chunk of chunks) {
    const text = held + chunk;
    held = UNFINISHED.exec(text.slice(-256))?.[0] ?? '';
    if (held === text) continue;
    yield tidy(text.slice(0, text.length - held.length)).slice(added);
    added = 0;
  }
  yield tidy(held).slice(added);
}
