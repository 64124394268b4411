import {
  constructFromEvents,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  boolCoreTag,
  floatCoreTag,
  getScalarValue,
  intCoreTag,
  mergeTag,
  nullCoreTag,
  parseEvents,
  timestampTag,
  YAMLException,
  type Event,
} from 'js-yaml';
import { Fault } from '../fault';
import { LIMITS } from '../limits';
import { lineAt, type Excerpt, type Piece } from './piece';
import { parsePlainYaml } from './plain-yaml';
import { sizeText } from '../../model/text/size';

/** Untagged scalars stay text, so that release 4.10 and commit 1234e56 keep their spelling. `slim` types them. */
const SCHEMA = FAILSAFE_SCHEMA.withTags(
  nullCoreTag,
  mergeTag,
  [boolCoreTag, intCoreTag, floatCoreTag, timestampTag].map((tag) => ({ ...tag, implicit: false })),
);

function withLine<T>({ line }: Excerpt, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    // The reason alone: the message quotes the text around it, which may be a secret.
    if (!(error instanceof YAMLException)) throw new Fault('not valid YAML', line);
    const cause = /maxDepth/.test(error.reason)
      ? `nested deeper than the limit of ${LIMITS.objectDepth} levels`
      : `not valid YAML: ${error.reason}`;
    throw new Fault(cause, line + (error.mark?.line ?? 0));
  }
}

const eventsOf = (excerpt: Excerpt): Event[] =>
  withLine(excerpt, () => parseEvents(excerpt.text, { maxDepth: LIMITS.objectDepth }));

const valuesOf = (excerpt: Excerpt, events: Event[]): unknown[] =>
  withLine(excerpt, () => constructFromEvents(events, { source: excerpt.text, schema: SCHEMA }));

const hasAnchor = (event: Event): boolean => 'anchorStart' in event && event.anchorStart >= 0;

const NODE_SIZE = 16;

/** An alias costs nothing to parse, but whoever walks the result meets its target each time. */
function checkAliases(excerpt: Excerpt, events: Event[]): void {
  const sizes = new Map<string, number>();
  const open: { anchor: string; from: number }[] = [];
  let [size, added] = [0, 0];
  for (const event of events) {
    const anchor = 'anchorStart' in event ? excerpt.text.slice(event.anchorStart, event.anchorEnd) : '';
    if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed?.anchor) sizes.set(closed.anchor, size - closed.from);
    } else if (event.type === EVENT_ID.ALIAS) {
      size += sizes.get(anchor) ?? 0;
      added += sizes.get(anchor) ?? 0;
      if (added > LIMITS.aliasSize) {
        const cause = `its aliases expand past the limit of ${sizeText(LIMITS.aliasSize)}`;
        throw new Fault(cause, lineAt(excerpt, event.anchorStart));
      }
    } else if (event.type === EVENT_ID.SCALAR) {
      const own = NODE_SIZE + event.valueEnd - event.valueStart;
      size += own;
      if (anchor) sizes.set(anchor, own);
    } else {
      open.push({ anchor, from: size });
      size += NODE_SIZE;
      // Until it closes, an alias to it is a loop.
      if (anchor) sizes.set(anchor, Infinity);
    }
  }
}

export function parseYamlFully(excerpt: Excerpt): unknown[] {
  const events = eventsOf(excerpt);
  if (events.some(hasAnchor)) checkAliases(excerpt, events);
  return valuesOf(excerpt, events);
}

function parseUnlessAnchored(excerpt: Excerpt): unknown[] | null {
  const events = eventsOf(excerpt);
  return events.some(hasAnchor) ? null : valuesOf(excerpt, events);
}

/** Well inside the limit on depth, even under the deepest block that the fast path reads. */
const VALUE_DEPTH = 20;

function parseValue(text: string): unknown {
  const events = parseEvents(text, { maxDepth: VALUE_DEPTH });
  if (events.some(hasAnchor)) throw new Error('another value may share the anchor');
  return constructFromEvents(events, { source: text, schema: SCHEMA })[0];
}

function parseQuickly({ text }: Excerpt): unknown[] | null {
  const value = parsePlainYaml(text, parseValue);
  return value === undefined ? null : [value];
}

export const parseYaml = (excerpt: Excerpt): unknown[] => parseQuickly(excerpt) ?? parseYamlFully(excerpt);

/** Parses a part of a document. Null when it has an anchor or an alias, which tie it to other parts. */
export const parseYamlPart = (excerpt: Excerpt): unknown[] | null =>
  parseQuickly(excerpt) ?? parseUnlessAnchored(excerpt);

/** The line of a field, or of the nearest thing around it that exists. JSON is YAML, so it serves both. */
export function lineOfField(piece: Piece, field: (string | number)[]): number {
  let events: Event[];
  try {
    events = eventsOf(piece);
  } catch {
    return piece.line;
  }
  const after = (start: number): number => {
    let [index, depth] = [start, 0];
    do {
      const type = events[index++]?.type ?? EVENT_ID.POP;
      if (type === EVENT_ID.POP) depth--;
      else if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
    } while (depth > 0);
    return index;
  };
  let [node, offset] = [1, 0];
  for (const step of [...piece.path, ...field]) {
    const inMapping = typeof step === 'string';
    if (events[node]?.type !== (inMapping ? EVENT_ID.MAPPING : EVENT_ID.SEQUENCE)) break;
    node++;
    for (let index = 0; ; index++) {
      const event = events[node];
      if (!event || event.type === EVENT_ID.POP) return lineAt(piece, offset);
      const isScalar = event.type === EVENT_ID.SCALAR;
      if (inMapping ? isScalar && getScalarValue(piece.text, event) === step : index === step) {
        offset = Math.max(offset, isScalar ? event.valueStart : 'start' in event ? event.start : 0);
        if (inMapping) node++;
        break;
      }
      node = inMapping ? after(after(node)) : after(node);
    }
  }
  return lineAt(piece, offset);
}
