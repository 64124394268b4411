import { Fault } from '../fault';
import { lineAt, type Excerpt } from './piece';

function failure(text: string): string {
  try {
    JSON.parse(text);
    return '';
  } catch (error) {
    return (error as Error).message;
  }
}

/** V8 gives no position for an unexpected token, so find the shortest start of the text that has one. */
function unexpectedTokenOffset(text: string): number {
  let [good, bad] = [0, text.length];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (failure(text.slice(0, middle)).endsWith('is not valid JSON')) bad = middle;
    else good = middle;
  }
  return good;
}

export function parseJson(excerpt: Excerpt): unknown {
  const { text } = excerpt;
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, reason, position] =
      /^([^"]*?)(?: in JSON)? at position (\d+)/.exec((error as Error).message) ?? [];
    const offset = position ? Number(position) : unexpectedTokenOffset(text);
    // Never V8's whole message, which quotes the text around the fault.
    const cause = reason?.replace(/^./, (letter) => letter.toLowerCase());
    throw new Fault(
      `not valid JSON: ${cause ?? `unexpected ${JSON.stringify(text.charAt(offset))}`}`,
      lineAt(excerpt, offset),
    );
  }
}
