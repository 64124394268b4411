import { byName } from '../collections';
import { memoizeByObject, replacedItems } from '../memoize';

/** Converts a list and sorts it by name. A watch's next list has the same names in the same places, so the order is reused. */
export function sortedListOf<Raw extends object, T extends { name: string }>(
  convert: (raw: Raw) => T,
): (objects: readonly Raw[]) => readonly T[] {
  const convertOnce = memoizeByObject(convert);
  let last = { objects: [] as readonly Raw[], sorted: [] as readonly T[] };

  function patched(objects: readonly Raw[]): T[] | null {
    const replaced = replacedItems(last.objects, objects);
    if (!replaced) return null;
    const sorted = [...last.sorted];
    for (const [before, after] of replaced) {
      const [was, is] = [convertOnce(before), convertOnce(after)];
      if (was.name !== is.name) return null;
      sorted[last.sorted.indexOf(was)] = is;
    }
    return sorted;
  }

  return memoizeByObject((objects) => {
    last = { objects, sorted: patched(objects) ?? objects.map(convertOnce).sort(byName) };
    return last.sorted;
  });
}
