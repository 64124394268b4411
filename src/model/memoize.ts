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
    if (last?.inputs.length === inputs.length && last.inputs.every((input, at) => input === inputs[at])) {
      return last.value;
    }
    const value = compute();
    cache.set(owner, { inputs, value });
    return value;
  };
}
