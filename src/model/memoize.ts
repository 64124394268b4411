/** Caches by identity. Watches keep the identity of what has not changed, so only changes cost anything. */
export function memoizeByObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as V;
  };
}

/** Keeps one result for each owner, for as long as its inputs stay identical. */
export function lastResultCache<V>(): (owner: object, inputs: readonly unknown[], compute: () => V) => V {
  const cache = new WeakMap<object, { inputs: readonly unknown[]; value: V }>();
  return (owner, inputs, compute) => {
    const last = cache.get(owner);
    if (last && sameItems(last.inputs, inputs)) return last.value;
    const value = compute();
    cache.set(owner, { inputs, value });
    return value;
  };
}

export const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, at) => item === b[at]);

/** Past this, starting afresh costs less than patching. */
const MOST_REPLACED = 200;

/**
 * The items that a watch's next list has in place of earlier ones, or null if it differs by more than a few.
 * It compares identities and reads no item, so it costs next to nothing.
 */
export function replacedItems<T>(before: readonly T[], after: readonly T[]): [was: T, is: T][] | null {
  if (before.length !== after.length) return null;
  const replaced: [T, T][] = [];
  for (let at = 0; at < after.length && replaced.length <= MOST_REPLACED; at++) {
    if (before[at] !== after[at]) replaced.push([before[at] as T, after[at] as T]);
  }
  return replaced.length > MOST_REPLACED ? null : replaced;
}
