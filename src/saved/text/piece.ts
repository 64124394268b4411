import { sizeText } from '../../model/text/size';
import { Fault } from '../fault';
import { LIMITS } from '../limits';

/** Some of a file's text, and the number of its first line. */
export interface Excerpt {
  text: string;
  line: number;
  /** Line ends that were taken out of the text just before these offsets, with the items that they were in. */
  omitted?: { at: number; lines: number }[];
}

export interface Piece extends Excerpt {
  value: unknown;
  /** Where `value` is within `text`. */
  path: (string | number)[];
}

/** Gives pieces their values. A census of the pieces does without. */
export interface Parsers {
  json(excerpt: Excerpt): unknown;
  yaml(excerpt: Excerpt): unknown[];
  /** Null when the part cannot be read apart from the others. */
  yamlPart(excerpt: Excerpt): unknown[] | null;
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

/**
 * Reads one document as its text arrives. A List from oc is one document that can pass a gigabyte, and js-yaml and
 * JSON.parse take a whole document at once, so it is cut into items first. The libraries parse every piece.
 */
export interface Splitter {
  /** Consumes what it can, and returns true once the document has ended. */
  advance(cursor: Cursor): boolean;
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export const lineAt = ({ text, line, omitted = [] }: Excerpt, offset: number): number =>
  omitted.reduce((sum, { at, lines }) => sum + (at <= offset ? lines : 0), line) +
  countLines(text.slice(0, offset));

export const lastLine = (excerpt: Excerpt): number => lineAt(excerpt, excerpt.text.trimEnd().length);

/** Leaves a null in a document for items that were handed over, so that later faults keep their line numbers. */
export function standIn(document: Excerpt, lines: number): void {
  document.text += 'null';
  (document.omitted ??= []).push({ at: document.text.length, lines });
}

export function checkSize({ text, line }: Excerpt): void {
  if (text.length <= LIMITS.objectSize) return;
  throw new Fault(
    `the object that starts here is larger than the limit of ${sizeText(LIMITS.objectSize)}`,
    line,
  );
}
