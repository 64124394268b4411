import {
  constructFromEvents,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  boolCoreTag,
  floatCoreTag,
  getScalarValue,
  intCoreTag,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  parseEvents,
  timestampTag,
  YAMLException,
  type Event,
} from 'js-yaml';
import { Fault } from '../fault';
import { LIMITS } from '../limits';
import { lineAt, type Excerpt, type Piece } from './piece';
import { sizeText } from '../../model/text/size';
import { yamlReason } from '../../model/text/yaml-reason';

/** These have only one spelling, and the operator reads a `maxUnavailable` of 2 otherwise than "2". */
const PLAIN_INTEGER = /^(0|[1-9]\d{0,14})$/;

const plainIntegerTag: typeof intCoreTag = {
  ...intCoreTag,
  resolve: (source, isExplicit, tag) =>
    isExplicit || PLAIN_INTEGER.test(source) ? intCoreTag.resolve(source, isExplicit, tag) : NOT_RESOLVED,
};

/** Other untagged scalars stay text, so that release 4.10 and commit 1234e56 keep their spelling. `slim` types them. */
const SCHEMA = FAILSAFE_SCHEMA.withTags(
  nullCoreTag,
  mergeTag,
  plainIntegerTag,
  [boolCoreTag, floatCoreTag, timestampTag].map((tag) => ({ ...tag, implicit: false })),
);

function withLine<T>(excerpt: Excerpt, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    // The reason alone: the message quotes the text around it, which may be a secret.
    if (!(error instanceof YAMLException)) throw new Fault('not valid YAML', excerpt.line);
    const pasted = /^ *(?:-|(?:- )?[\w./-]+:)\u00A0/m.exec(excerpt.text);
    if (pasted && pasted.index <= (error.mark?.position ?? 0)) {
      throw new Fault(
        'not valid YAML: it has a no-break space where a space must be',
        lineAt(excerpt, pasted.index),
      );
    }
    const cause = /maxDepth/.test(error.reason)
      ? `nested deeper than the limit of ${LIMITS.objectDepth} levels`
      : `not valid YAML: ${yamlReason(error.reason)}`;
    throw new Fault(cause, lineAt(excerpt, error.mark?.position ?? 0));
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
  let size = 0;
  let added = 0;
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

export function parseYaml(excerpt: Excerpt): unknown[] {
  const events = eventsOf(excerpt);
  if (events.some(hasAnchor)) checkAliases(excerpt, events);
  return valuesOf(excerpt, events);
}

/** Parses a part of a document. Null when it has an anchor or an alias, which tie it to other parts. */
export function parseYamlPart(excerpt: Excerpt): unknown[] | null {
  const events = eventsOf(excerpt);
  return events.some(hasAnchor) ? null : valuesOf(excerpt, events);
}

/** The line of a field, or of the nearest thing around it that exists. JSON is YAML, so it serves both. */
export function lineOfField(piece: Piece, field: (string | number)[]): number {
  let events: Event[];
  try {
    events = eventsOf(piece);
  } catch {
    return piece.line;
  }
  const after = (start: number): number => {
    let index = start;
    let depth = 0;
    do {
      const type = events[index++]?.type ?? EVENT_ID.POP;
      if (type === EVENT_ID.POP) depth--;
      else if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
    } while (depth > 0);
    return index;
  };
  let node = 1;
  let offset = 0;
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
