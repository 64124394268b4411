/**
 * A fast path for the regular block YAML that oc writes: scalars of one line, and literal blocks.
 * Any other value goes to the full parser, and any other layout gives up the whole text to it,
 * so the full parser alone decides what is an error. A property test holds the two equal.
 */

/** Parses a text in full, or throws. */
type FullParser = (text: string) => unknown;

const [NEWLINE, SPACE] = [10, 32];
/** Keeps well inside the full parser's limit on depth. */
const MAX_INDENT = 60;

const KEY = /[\w.][!-~]{0,500}:(?=[ \n])/y;
/** Printable ASCII with no ": " and no " #". */
const PLAIN = / [\w/][!-9;-~]*(?:(?::(?=[!-~])| +(?=[!"$-~]))[!-9;-~]*)*\n/y;
/** With no escape. */
const QUOTED = / (?:"[ !#-[\]-~]*"|'[ -&(-~]*')\n/y;
const EMPTY = / (?:\{\}|\[\])\n/y;

const isNull = (word: string): boolean => word === 'null' || word === 'Null' || word === 'NULL';

const UNUSUAL = new Error('not plain YAML');

/** Keys repeat, and a new string costs a search of V8's table of property names each time that it is used. */
const recentKeys = Array<string>(1024).fill('');

function keyBetween(text: string, from: number, to: number): string {
  const slot =
    ((to - from) * 97 + text.charCodeAt(from) * 31 + text.charCodeAt(to - 1) * 7) % recentKeys.length;
  const recent = recentKeys[slot] as string;
  if (recent.length === to - from && text.startsWith(recent, from)) return recent;
  const key = text.slice(from, to);
  if (isNull(key) || key === '__proto__') throw UNUSUAL;
  return (recentKeys[slot] = Object.keys({ [key]: true })[0] as string);
}

/** The text of a `|` or `|-` block of ASCII, as MachineConfigs have many. */
function literal(source: string): string | undefined {
  const [, strip, margin] = /^ \|(-?)\n( +)[!-~]/.exec(source) ?? [];
  if (!margin || /[^\n\t -~]/.test(source)) return undefined;
  const lines = source.split('\n').slice(1);
  if (lines.some((line) => line && !line.startsWith(margin))) return undefined;
  const content = lines.map((line) => line.slice(margin.length));
  while (content.at(-1) === '') content.pop();
  return content.join('\n') + (strip ? '' : '\n');
}

class PlainParser {
  /** The first character of the current line that is not yet read, and its column; -1 at the end. */
  private at = 0;
  private indent = 0;

  constructor(
    private readonly text: string,
    private readonly parseFully: FullParser,
  ) {}

  parse(): unknown {
    this.enterLine(0);
    const value = this.block();
    if (this.indent !== -1) throw UNUSUAL;
    return value;
  }

  /** Moves to the next line that is not empty, and returns its start. */
  private enterLine(from: number): number {
    let start = from;
    while (start < this.text.length && this.text.charCodeAt(start) === NEWLINE) start++;
    let at = start;
    while (at < this.text.length && this.text.charCodeAt(at) === SPACE) at++;
    this.at = at;
    this.indent = start < this.text.length ? at - start : -1;
    return start;
  }

  /** Where a match at `from` ends, or 0. */
  private match(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.test(this.text) ? pattern.lastIndex : 0;
  }

  private atDash(): boolean {
    return this.text.startsWith('- ', this.at);
  }

  private block(): unknown {
    if (this.indent < 0 || this.indent > MAX_INDENT) throw UNUSUAL;
    return this.atDash() ? this.sequence(this.indent) : this.mapping(this.indent);
  }

  private sequence(indent: number): unknown[] {
    const items: unknown[] = [];
    while (this.indent === indent && this.atDash()) {
      const plainEnd = this.match(PLAIN, this.at + 1);
      if (!plainEnd && this.match(KEY, this.at + 2)) {
        this.at += 2;
        this.indent += 2;
        items.push(this.block());
      } else {
        items.push(this.value('-', indent, this.at + 1, plainEnd));
      }
    }
    return items;
  }

  private mapping(indent: number): Record<string, unknown> {
    const fields: Record<string, unknown> = {};
    while (this.indent === indent) {
      const end = this.match(KEY, this.at);
      if (!end) throw UNUSUAL;
      const key = keyBetween(this.text, this.at, end - 1);
      if (Object.hasOwn(fields, key)) throw UNUSUAL;
      if (this.text.charCodeAt(end) === NEWLINE) {
        this.enterLine(end + 1);
        fields[key] = this.indent > indent || (this.indent === indent && this.atDash()) ? this.block() : null;
      } else {
        fields[key] = this.value('key:', indent, end, this.match(PLAIN, end));
      }
    }
    return fields;
  }

  /** What follows a key or a dash, from the space at `from`. */
  private value(lead: 'key:' | '-', indent: number, from: number, plainEnd: number): unknown {
    const { text } = this;
    const simpleEnd = plainEnd || this.match(QUOTED, from) || this.match(EMPTY, from);
    let end = this.enterLine(simpleEnd || text.indexOf('\n', from) + 1);
    if (!simpleEnd || this.indent > indent) {
      while (this.indent > indent) end = this.enterLine(text.indexOf('\n', this.at) + 1);
      const source = text.slice(from, end);
      return (
        literal(source) ?? Object.values(this.parseFully(' '.repeat(indent) + lead + source) as object)[0]
      );
    }
    if (plainEnd) {
      const word = text.slice(from + 1, simpleEnd - 1);
      return isNull(word) ? null : word;
    }
    if (text[from + 1] === '{') return {};
    return text[from + 1] === '[' ? [] : text.slice(from + 2, simpleEnd - 2);
  }
}

/** The text's one document, or undefined when only the full parser can read it. */
export function parsePlainYaml(text: string, parseFully: FullParser): unknown {
  if (!text.endsWith('\n')) return undefined;
  try {
    return new PlainParser(text, parseFully).parse();
  } catch {
    return undefined;
  }
}
