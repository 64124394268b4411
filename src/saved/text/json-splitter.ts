import { Fault } from '../fault';
import { LIMITS } from '../limits';
import { parseJson } from './parse-json';
import {
  checkSize,
  countLines,
  lastLine,
  standIn,
  type Cursor,
  type Excerpt,
  type Parsers,
  type Sink,
  type Splitter,
} from './piece';

const [NEWLINE, QUOTE, BACKSLASH] = [10, 34, 92];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];
/** Most of any text: whole strings with no escapes, and whatever is no bracket or line end. */
const UNEVENTFUL = /[^"{}[\]\n]*(?:"[^"\\\n]*"[^"{}[\]\n]*){0,99}/y;

function nextEvent(text: string, from: number): number {
  UNEVENTFUL.lastIndex = from;
  UNEVENTFUL.test(text);
  return UNEVENTFUL.lastIndex;
}

/** Reads one JSON value, and hands over each object of its `items`, or of a bare array, as soon as it ends. */
export class JsonSplitter implements Splitter {
  private depth = 0;
  private inString = false;
  private escaped = false;
  /** The depth at which items open, while inside their array. */
  private itemDepth = -1;
  private item: Excerpt | null = null;
  /** The document, with `null` in place of each item that was handed over. */
  private readonly rest: Excerpt;

  constructor(
    private readonly sink: Sink,
    private readonly parse: Parsers,
    line: number,
  ) {
    this.rest = { text: '', line };
  }

  advance(cursor: Cursor): boolean {
    const { text } = cursor;
    let from = 0;
    const keep = (to: number): void => {
      (this.item ?? this.rest).text += text.slice(from, to);
      from = to;
    };
    for (let at = 0; at < text.length; at = this.inString ? at + 1 : nextEvent(text, at + 1)) {
      const code = text.charCodeAt(at);
      if (code === NEWLINE) {
        if (this.inString) throw new Fault('not valid JSON: a string is not closed', cursor.line);
        cursor.line++;
      } else if (this.inString) {
        if (this.escaped) this.escaped = false;
        else if (code === BACKSLASH) this.escaped = true;
        else if (code === QUOTE) this.inString = false;
      } else if (code === QUOTE) {
        this.inString = true;
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (!this.item) {
          keep(at);
          this.open(code, cursor.line);
        }
        if (++this.depth > LIMITS.objectDepth) {
          throw new Fault(`nested deeper than the limit of ${LIMITS.objectDepth} levels`, cursor.line);
        }
      } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
        this.depth--;
        if (this.depth > 0 && this.depth > this.itemDepth) continue;
        keep(at + 1);
        if (this.item) this.endItem(this.item);
        else this.itemDepth = -1;
        if (this.depth > 0) continue;
        cursor.text = text.slice(from);
        this.sink.document({ ...this.rest, value: this.parse.json(this.rest), path: [] });
        return true;
      }
    }
    keep(text.length);
    cursor.text = '';
    if (this.item) checkSize(this.item);
    checkSize(this.rest);
    if (cursor.final) failAtEnd(this.item ?? this.rest);
    return false;
  }

  private open(bracket: number, line: number): void {
    if (bracket === OPEN_OBJECT) {
      if (this.depth === this.itemDepth) this.item = { text: '', line };
    } else if (this.depth === 0 || (this.depth === 1 && this.followsItemsKey())) {
      this.itemDepth = this.depth + 1;
    }
  }

  private followsItemsKey(): boolean {
    return /[{,]\s*"items"\s*:\s*$/.test(this.rest.text.slice(-200));
  }

  private endItem(item: Excerpt): void {
    checkSize(item);
    this.sink.item({ value: this.parse.json(item), path: [], ...item });
    standIn(this.rest, countLines(item.text));
    this.item = null;
  }
}

function failAtEnd(unfinished: Excerpt): never {
  const line = lastLine(unfinished);
  try {
    parseJson(unfinished);
  } catch (fault) {
    // A bracket that is missing in the middle also leaves the value open.
    if (((fault as Fault).line ?? line) < line) throw fault;
  }
  throw new Fault(
    'not valid JSON: it never closes, so the file is cut short, or lacks a quote or a bracket',
    line,
  );
}
