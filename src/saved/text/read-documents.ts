import { prose } from '../../model/api/slim';
import { sizeText } from '../../model/text/size';
import { Fault, WrongFormat } from '../fault';
import { LIMITS } from '../limits';
import { JsonSplitter } from './json-splitter';
import { parseJson } from './parse-json';
import { parseYaml, parseYamlPart } from './parse-yaml';
import { checkSize, type Cursor, type Parsers, type Sink, type Splitter } from './piece';
import { DESCRIBE_HEADER, isTerminalLine, OC_MESSAGE, TABLE_HEADER } from './terminal-lines';
import { YamlSplitter } from './yaml-splitter';

const JSON_START = /^\s*(?:\{\s*["}]|\[\s*(?:\{\s*"|\]))/;
const YAML_START = /^ *(?:-(?: +|$))?(?:["']?[a-z]\w*["']? *:(?:\s|$)|\{ *(?:$|["']?\w+["']?:)|&\w+)|^ *- *$/;
/** Enough text to tell how a document starts. */
const LOOKAHEAD = 1024;

function explain(line: string, number: number): Fault | null {
  if (OC_MESSAGE.test(line)) {
    return new Fault(`holds a message from oc instead of objects: ${prose(line).slice(0, 200)}`, number);
  }
  if (TABLE_HEADER.test(line)) {
    return new WrongFormat('this is the table that plain "oc get" prints; use -o yaml', number);
  }
  if (!DESCRIBE_HEADER.test(line)) return null;
  return new WrongFormat('this is the text that "oc describe" prints; run "oc get" and use -o yaml', number);
}

/** Finds the documents in a text, among the prompts and remarks that may surround them. */
class DocumentFinder {
  /** What the text between the documents looked like. */
  remark: Fault | null = null;
  private readonly cursor: Cursor = { text: '', line: 1, final: false };
  private splitter: Splitter | null = null;
  private awaitsLineEnd = false;
  private passedOver = 0;
  private followsJson = false;

  constructor(
    private readonly sink: Sink,
    private readonly parse: Parsers,
  ) {}

  write(text: string, final: boolean): void {
    const { cursor } = this;
    cursor.text += text;
    cursor.final = final;
    // Searching a very long line again for each chunk would take quadratic time.
    if (this.awaitsLineEnd && !final && !text.includes('\n')) return checkSize(cursor);
    while ((this.splitter ??= this.findStart())?.advance(cursor)) this.splitter = null;
    this.awaitsLineEnd = cursor.text.length > LOOKAHEAD;
  }

  private findStart(): Splitter | null {
    const { cursor, sink, parse } = this;
    while (cursor.text && (cursor.final || cursor.text.length >= LOOKAHEAD)) {
      const ahead = cursor.text.slice(0, LOOKAHEAD);
      const line = ahead.slice(0, (ahead + '\n').indexOf('\n'));
      // One bracket too many ends a value early, and the rest would pass for a remark.
      if (this.followsJson && /^\s*[,\]}"]/.test(line)) {
        throw new Fault('not valid JSON: it goes on after its last bracket', cursor.line);
      }
      this.followsJson &&= !line.trim();
      if (/^--- +[{[]/.test(line)) {
        cursor.text = cursor.text.slice(4);
        continue;
      }
      const indent = line.search(/[^ ]/);
      // `oc describe` has indented lines that read as YAML.
      if (indent === 0 || (indent > 0 && !(this.remark instanceof WrongFormat))) {
        this.splitter = JSON_START.test(ahead) ? new JsonSplitter(sink, parse, cursor.line) : null;
        if (!this.splitter && YAML_START.test(line) && !isTerminalLine(line)) {
          this.splitter = new YamlSplitter(sink, parse, cursor.line, indent);
        }
        if (this.splitter) {
          this.passedOver = 0;
          this.followsJson = this.splitter instanceof JsonSplitter;
          return this.splitter;
        }
      }
      if (!this.passOver(line)) break;
    }
    return null;
  }

  private passOver(line: string): boolean {
    const { cursor } = this;
    const next = cursor.text.indexOf('\n') + 1;
    if (!next && !cursor.final) return false;
    this.passedOver += next;
    if (this.passedOver > LIMITS.remarkSize) {
      throw (
        this.remark ??
        new Fault(`no object within the limit of ${sizeText(LIMITS.remarkSize)} of text`, cursor.line)
      );
    }
    this.remark ??= explain(line, cursor.line);
    cursor.text = next ? cursor.text.slice(next) : '';
    cursor.line++;
    return true;
  }
}

const PARSERS: Parsers = { json: parseJson, yaml: parseYaml, yamlPart: parseYamlPart };
const UNPARSED: Parsers = { json: () => ({}), yaml: () => [{}], yamlPart: () => [[{}]] };

/** Streams a text's documents into `sink`. Resolves to the reason to give if none of them held an object. */
export async function readDocuments(
  chunks: AsyncIterable<string>,
  sink: Sink,
  parse = PARSERS,
): Promise<Fault | null> {
  const finder = new DocumentFinder(sink, parse);
  for await (const chunk of chunks) finder.write(chunk, false);
  finder.write('', true);
  return finder.remark;
}

/** Calls `tally` for each item and each document, and parses none. */
export const countDocuments = (chunks: AsyncIterable<string>, tally: () => void): Promise<unknown> =>
  readDocuments(chunks, { item: tally, document: tally }, UNPARSED);
