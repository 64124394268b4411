import { ALL_KINDS } from '../api/kinds';
import type { Kind, KubeObject } from '../api/objects';
import { slim } from '../api/slim';
import { redact } from '../text/redact';
import { laneFacts } from '../timeline/read-facts';
import { HEADER } from './format';
import type { Observation } from './observation';
import { diff } from './patch';

/** A failure is explained at the end of a log. */
const LOG_TAIL = 1024 * 1024;

/** Nodes come first, so that whoever replaces host names knows them before a message uses one. */
const KIND_ORDER = [...new Set<Kind>(['Node', 'MachineConfigNode', ...ALL_KINDS])];

const keyOf = ({ metadata: { namespace, name } }: KubeObject): string =>
  namespace ? `${namespace}/${name}` : name;

function storedObject(kind: Kind, object: KubeObject): KubeObject {
  const stored = slim(kind, object);
  // It changes with every heartbeat.
  delete stored.metadata.resourceVersion;
  return stored;
}

function storedLog(log: string): string {
  const masked = redact(log);
  return masked.length > LOG_TAIL
    ? masked.slice(masked.indexOf('\n', masked.length - LOG_TAIL) + 1).slice(-LOG_TAIL)
    : masked;
}

function viewEntries({ snapshot, sources = {}, buildApi = null }: Observation): [string, unknown][] {
  const unread = Object.entries(sources)
    .filter(([, source]) => source.status !== 'ready')
    .map(([kind, source]) => [
      kind,
      'message' in source ? { ...source, message: redact(source.message) } : source,
    ]);
  return [
    ['kinds', ALL_KINDS.filter((kind) => snapshot.objects[kind])],
    ['unread', Object.fromEntries(unread)],
    ['buildApi', buildApi],
  ];
}

interface Entry {
  /** What the stored value was made from. While it keeps its identity, the entry costs nothing. */
  source: unknown;
  stored: unknown;
  round: number;
}

/** A line of the recording, or null after work that found no change: the caller may rest at either. */
type Lines = Generator<string | null>;

/** Turns observations into the lines of one self-contained recording. */
export class Encoder {
  private readonly tables = new Map<string, Map<string, Entry>>();
  private readonly lists = new Map<Kind, unknown>();
  private round = 0;

  /** `notBefore` keeps time running forwards: the cluster's clock is read to the second, and so can step back. */
  constructor(private notBefore = -Infinity) {}

  *encode(observation: Observation, watched: number, gap: boolean): Lines {
    const { snapshot, assessment } = observation;
    if (this.round++ === 0) yield HEADER;
    for (const kind of KIND_ORDER) {
      const objects: readonly KubeObject[] | undefined = snapshot.objects[kind];
      if (objects === this.lists.get(kind)) continue;
      const entries = (objects ?? []).map((object) => [keyOf(object), object] as const);
      yield* this.table(kind, entries, (object) => storedObject(kind, object));
      this.lists.set(kind, objects);
    }
    yield* this.table('logs', Object.entries(snapshot.logs ?? {}), storedLog);
    yield* this.table('firstSeen', assessment.firstSeen);
    yield* this.table('view', viewEntries(observation));
    for (const [name, facts] of Object.entries(laneFacts(observation)))
      yield* this.table<unknown>(name, facts);
    this.notBefore = Math.max(this.notBefore, assessment.now);
    yield JSON.stringify({ at: this.notBefore, watched: Math.round(watched), gap: gap || undefined });
  }

  private *table<T>(
    name: string,
    entries: Iterable<readonly [string, T]>,
    toStored: (source: T) => unknown = (source) => source,
  ): Lines {
    const table = this.tables.get(name) ?? new Map<string, Entry>();
    this.tables.set(name, table);
    const { round } = this;
    let present = 0;
    for (const [key, source] of entries) {
      const known = table.get(key);
      if (known?.round !== round) present++;
      if (known && known.source === source) {
        known.round = round;
        continue;
      }
      const stored = toStored(source);
      const patch = diff(known?.stored, stored);
      table.set(key, { source, stored, round });
      yield patch && JSON.stringify([name, key, patch]);
    }
    if (present === table.size) return;
    for (const [key, entry] of table) {
      if (entry.round === round) continue;
      table.delete(key);
      yield JSON.stringify([name, key, []]);
    }
  }
}
