import { byName } from '../collections';
import { memoizeByObject } from '../memoize';

/** Converts a list and sorts it by name. A watch's next list has the same names in the same places, so the order is reused. */
export function sortedListOf<Raw extends object, T extends { name: string }>(
  convert: (raw: Raw) => T,
): (objects: readonly Raw[]) => readonly T[] {
  const convertOnce = memoizeByObject(convert);
  let last = { objects: [] as readonly Raw[], sorted: [] as readonly T[] };

  function patched(objects: readonly Raw[]): T[] | null {
    if (objects.length !== last.objects.length) return null;
    const sorted = [...last.sorted];
    const fits = objects.every((object, at) => {
      const before = last.objects[at] as Raw;
      if (object === before) return true;
      const [was, is] = [convertOnce(before), convertOnce(object)];
      sorted[last.sorted.indexOf(was)] = is;
      return was.name === is.name;
    });
    return fits ? sorted : null;
  }

  return memoizeByObject((objects) => {
    last = { objects, sorted: patched(objects) ?? objects.map(convertOnce).sort(byName) };
    return last.sorted;
  });
}
