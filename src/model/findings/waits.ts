import type { FirstSeen } from '../assessment';

/** How long a state has lasted. Times decide only when a finding speaks, never whether a pool is done. */
export interface Waits {
  /** False when the start is not known. */
  lasted(since: number | null, wait: number): boolean;
  /** When a watcher first saw the state that holds now; null on a single look. */
  firstSeen(key: string): number | null;
  /** Watches of different kinds arrive apart, so a watcher must see the state last. A single look takes it as it is. */
  held(key: string, wait: number): boolean;
  /** The states asked about so far: one that stops holding is forgotten. */
  seen: FirstSeen;
}

export function waitsAt(now: number, before: FirstSeen | undefined): Waits {
  const seen = new Map<string, number>();
  const lasted = (since: number | null, wait: number): boolean => since !== null && now - since >= wait;
  const firstSeen = (key: string): number | null => {
    if (!before) return null;
    const since = Math.min(before.get(key) ?? now, now);
    seen.set(key, since);
    return since;
  };
  return { lasted, firstSeen, held: (key, wait) => !before || lasted(firstSeen(key), wait), seen };
}
