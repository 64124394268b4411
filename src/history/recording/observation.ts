import { entryOf } from '../../model/basics/collections';
import type { ApiVersion } from '../../model/api/kind-entry';
import type { Kind } from '../../model/api/objects';
import type { Assessment } from '../../model/assessment/assessment';
import type { Snapshot } from '../../model/cluster/snapshot';

/** Why a kind is missing from the snapshot. */
export type Unread = { status: 'loading' | 'absent' | 'forbidden' } | { status: 'failed'; message: string };

/** What a watcher knew at one instant: what goes into a recording, and what a replay gives back. */
export interface Observation {
  snapshot: Snapshot;
  assessment: Assessment;
  sources?: Partial<Record<Kind, Unread | { status: 'ready' }>>;
  buildApi?: ApiVersion | null;
}

export interface Stamp {
  /** The cluster's clock. */
  at: number;
  /** The watcher's own steady clock, in milliseconds from any origin. */
  watched: number;
}

/** What changed in each table since the frame before. Undefined means removed. */
export type Changes = Map<string, Map<string, unknown>>;

export interface Frame extends Stamp {
  /** Nobody watched between the frame before and this one. */
  gap: boolean;
  changes: Changes;
}

export function applyChanges(tables: Changes, changes: Changes): void {
  for (const [name, entries] of changes) {
    const table = entryOf(tables, name, () => new Map<string, unknown>());
    for (const [key, value] of entries) {
      if (value === undefined) table.delete(key);
      else table.set(key, value);
    }
  }
}
