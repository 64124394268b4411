import { Fault } from '../fault';
import { checkSize, countLines, standIn } from './piece';
import type { Cursor, Excerpt, Parsers, Sink, Splitter } from './piece';
import { isTerminalLine } from './terminal-lines';

const SPACE = 32;
const ANY_INDENT = 1000;
const DOCUMENT_MARK = /^(?:---|\.\.\.)(?:\s|$)/;
const KEY = /^["']?([a-z]\w*)["']? *:(?:\s|$)/;
const NO_FIELD = /^(?![-?](?:\s|$)|[\]}])(?!.*:(?:\s|$))/;
const DASH = /^-(?:\s|$)/;
/** A node's container images are two thirds of its text, and nothing reads them. Only oc's own, sound layout is cut. */
const NODE_IMAGES =
  /^ {4}images:\n(?: {4}- names:\n(?: {6}- [\w./:@-]*\w\n){1,99} {6}sizeBytes: \d+\n){1,999}(?= {4}nodeInfo:\n)/m;

/**
 * Reads one YAML document, and hands over each entry of its `items`, or of a bare sequence, as soon as it ends.
 * It only chooses where to cut, by indentation.
 */
export class YamlSplitter implements Splitter {
  private readonly keys: string[] = [];
  private state: 'start' | 'outside' | 'before-items' | 'items' | 'unsplittable' = 'start';
  /** Lines indented further than this belong to whatever came before. */
  private margin: number;
  private item: Excerpt | null = null;
  /** The document, with an empty entry in place of the items that were handed over. */
  private readonly rest: Excerpt;
  private handedLines = 0;

  constructor(
    private readonly sink: Sink,
    private readonly parse: Parsers,
    line: number,
    private readonly indent: number,
  ) {
    this.rest = { text: '', line };
    this.margin = indent;
  }

  advance(cursor: Cursor): boolean {
    const { text } = cursor;
    let from = 0;
    let at = 0;
    let ended = false;
    const keep = (): void => {
      (this.item ?? this.rest).text += text.slice(from, at);
      from = at;
    };
    while (at < text.length) {
      const newline = text.indexOf('\n', at);
      if (newline < 0 && !cursor.final) break;
      const end = newline < 0 ? text.length : newline;
      let first = at;
      while (first < end && first - at <= this.margin && text.charCodeAt(first) === SPACE) first++;
      if (first - at <= this.margin && first < end) {
        keep();
        ended = this.endsAt(text.slice(first, end), first - at, cursor.line);
        if (ended) break;
      }
      at = end + 1;
      cursor.line++;
    }
    keep();
    cursor.text = text.slice(at);
    if (this.item) checkSize(this.item);
    checkSize(this.rest);
    if (!ended && !cursor.final) return false;
    this.leaveItems();
    for (const value of this.parse.yaml(this.rest)) this.sink.document({ ...this.rest, value, path: [] });
    return true;
  }

  /** Acts on a line at the margin. True when it belongs to the next document. */
  private endsAt(content: string, indent: number, line: number): boolean {
    if (/^\s*(#|$)/.test(content)) return false;
    const opensItem =
      this.state === 'items'
        ? indent === this.margin
        : this.state === 'start' || this.state === 'before-items';
    if (DASH.test(content) && opensItem && indent >= this.indent) {
      this.endItem();
      if (this.state === 'unsplittable') return false;
      this.state = 'items';
      this.margin = indent;
      this.item = { text: '', line };
      return false;
    }
    const key = indent === this.indent && !isTerminalLine(content) ? KEY.exec(content)?.[1] : undefined;
    if (this.state !== 'start' && indent <= this.indent && this.startsAnother(content, key)) return true;
    if (key) this.keys.push(key);
    this.leaveItems();
    // The parser would blame a later line. Passing it over could split an object that lost a colon.
    if (indent <= this.indent && this.keys.length > 0 && NO_FIELD.test(content)) {
      throw new Fault(
        'not valid YAML: this line is no field; if it is a heading, a prompt or a command’s output, delete it or start it with #',
        line,
      );
    }
    if (this.state !== 'unsplittable' && key === 'items' && /: *$/.test(content)) {
      this.state = 'before-items';
      this.margin = ANY_INDENT;
    }
    return false;
  }

  private startsAnother(content: string, key: string | undefined): boolean {
    // Outputs that were appended to one file have no mark between them, so a leading key comes again.
    if (key) return this.keys.includes(key) && ['apiVersion', 'kind', this.keys[0]].includes(key);
    if (DASH.test(content)) return false;
    return DOCUMENT_MARK.test(content) || content.startsWith('{') || isTerminalLine(content);
  }

  private leaveItems(): void {
    this.endItem();
    this.fill();
    this.margin = this.indent;
    if (this.state !== 'unsplittable') this.state = 'outside';
  }

  private endItem(): void {
    const { item } = this;
    if (!item) return;
    this.item = null;
    checkSize(item);
    const { line } = item;
    const text = item.text.replace(NODE_IMAGES, (images) => `    images:${'\n'.repeat(countLines(images))}`);
    const entries = this.parse.yamlPart({ text, line })?.[0] as unknown[] | undefined;
    if (entries) {
      entries.forEach((value, index) => this.sink.item({ text, line, value, path: [index] }));
      this.handedLines += countLines(text);
    } else {
      this.fill();
      this.rest.text += item.text;
      this.state = 'unsplittable';
      this.margin = this.indent;
    }
  }

  private fill(): void {
    if (!this.handedLines) return;
    this.rest.text += `${' '.repeat(this.margin)}- `;
    standIn(this.rest, this.handedLines - 1);
    this.rest.text += '\n';
    this.handedLines = 0;
  }
}
