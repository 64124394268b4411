import { sizeText } from '../../model/text/size';
import { Fault } from '../fault';
import { LIMITS } from '../limits';

/** Some of a file's text, and the number of its first line. */
export interface Excerpt {
  text: string;
  line: number;
}

export interface Piece extends Excerpt {
  value: unknown;
  /** Where `value` is within `text`. */
  path: (string | number)[];
}

/** Receives the items of a list one by one, and then their document without them. */
export interface Sink {
  item(piece: Piece): void;
  document(piece: Piece): void;
}

/** The text that has arrived and is not yet consumed. */
export interface Cursor extends Excerpt {
  /** No more will arrive. */
  final: boolean;
}

/** Reads one document as its text arrives. */
export interface Splitter {
  /** Consumes what it can, and returns true once the document has ended. */
  advance(cursor: Cursor): boolean;
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export const lineAt = ({ text, line }: Excerpt, offset: number): number =>
  line + countLines(text.slice(0, offset));

/** `filler` counts characters that stand in for items already handed over. */
export function checkSize({ text, line }: Excerpt, filler = 0): void {
  if (text.length - filler <= LIMITS.objectSize) return;
  throw new Fault(
    `the object that starts here is larger than the limit of ${sizeText(LIMITS.objectSize)}`,
    line,
  );
}
