import type { Kind, KubeObject } from '../model/api/objects';
import type { Assessment } from '../model/assessment/assessment';
import { sameItems } from '../model/basics/memoize';
import { inspectedNodes } from '../model/node-log/inspected';
import {
  blockedNodeNames,
  type ListQuery,
  wantedEvents,
  wantedLists,
  wantedLogPods,
} from '../model/assessment/wanted-reads';
import type { SourceState } from './cluster-view';
import { LogTails } from './logs/log-tails';
import { NodeLogs } from './logs/node-logs';
import type { Port } from './port';
import { type Objects, readList } from './read-list';
import { READY, stateAfter } from './source-state';

interface DetailList {
  kind: Kind;
  state: SourceState;
  objects?: Objects;
  items?: readonly KubeObject[];
}

/** Changes when other details are wanted, or the same ones have moved on. */
const keyOf = (assessment: Assessment, opened: readonly string[]): string =>
  JSON.stringify([
    wantedLists(assessment),
    wantedLogPods(assessment).map(({ metadata }) => [metadata.uid, metadata.resourceVersion]),
    inspectedNodes(assessment, opened).map(({ name }) => name),
  ]);

/** What `model/assessment/wanted-reads.ts` asks for beside the watches: lists, and the telling parts of logs. */
export class Details {
  logs: Readonly<Record<string, string>> = {};
  /** The nodes whose own page is open. */
  opened: readonly string[] = [];
  private logParts: Record<string, string>[] = [];
  private lists = new Map<string, DetailList>();
  private readonly tails: LogTails;
  private readonly nodeLogs: NodeLogs;
  private key = JSON.stringify([[], [], []]);
  private readAt = -Infinity;
  private due = false;
  private reading = false;
  /** A refresh came while another was under way, and has to be asked for again. */
  private passedOver = false;

  constructor(
    private readonly port: Port,
    private readonly onChange: () => void,
  ) {
    this.tails = new LogTails(port);
    this.nodeLogs = new NodeLogs(port);
  }

  listsOf(kind: Kind): DetailList[] {
    return [...this.lists.values()].filter((list) => list.kind === kind);
  }

  /** Whether all that the assessment asks for has been read. */
  cover(assessment: Assessment): boolean {
    return keyOf(assessment, this.opened) === this.key;
  }

  /** Makes the next `refresh` read again what is older than this. */
  expire(maxAge: number): void {
    this.due ||= performance.now() - this.readAt >= maxAge;
  }

  /** Nothing that has been read so far covers an assessment any longer. */
  discard(): void {
    this.key = '';
  }

  /** Never rejects: what cannot be read now stays as it was. */
  async refresh(assessment: Assessment, signal: AbortSignal): Promise<void> {
    const key = keyOf(assessment, this.opened);
    if (key === this.key && !this.due) return;
    this.passedOver = this.reading;
    if (this.reading) return;
    this.reading = true;
    this.due = false;
    this.readAt = performance.now();
    const readAll = (queries: ListQuery[]): Promise<[string, DetailList][]> =>
      Promise.all(queries.map((query) => this.readOne(query, signal)));
    const [buildLogs, nodeLogs, wanted] = await Promise.all([
      this.tails.read(wantedLogPods(assessment), signal),
      this.nodeLogs.read(inspectedNodes(assessment, this.opened), blockedNodeNames(assessment), signal),
      readAll(wantedLists(assessment)),
    ]);
    const lists = [...wanted, ...(await readAll(wantedEvents(assessment, nodeLogs)))];
    const logs = sameItems([buildLogs, nodeLogs], this.logParts) ? this.logs : { ...buildLogs, ...nodeLogs };
    this.logParts = [buildLogs, nodeLogs];
    const sameLists = sameItems(
      lists.map(([, { items }]) => items),
      [...this.lists.values()].map(({ items }) => items),
    );
    const same = key === this.key && logs === this.logs && sameLists && !this.passedOver;
    this.key = key;
    this.logs = logs;
    this.lists = new Map(lists);
    this.reading = false;
    this.passedOver = false;
    if (!same) this.onChange();
  }

  private async readOne(query: ListQuery, signal: AbortSignal): Promise<[string, DetailList]> {
    const id = JSON.stringify(query);
    const before = this.lists.get(id);
    try {
      const { objects } = await readList(this.port, query, signal, before?.objects);
      const items = [...objects.values()];
      const same = before?.items && sameItems(before.items, items);
      return [id, same ? before : { kind: query.kind, state: READY, objects, items }];
    } catch (error) {
      return [id, before?.items ? before : { kind: query.kind, state: stateAfter(error) }];
    }
  }
}
