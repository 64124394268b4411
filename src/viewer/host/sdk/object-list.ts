import type { Map as ImmutableMap } from 'immutable';
import type { KubeObject } from '../../../model/api/objects';

/** The console stores each object as an Immutable tree. Plain ones look the same to the hooks, and cost far less. */
export type ObjectList = ImmutableMap<string, KubeObject>;

export interface WatchEvent {
  type: string;
  object: KubeObject;
}

const keyOf = ({ metadata: { namespace, name } }: KubeObject): string =>
  namespace ? `(${namespace})-${name}` : name;

function isNewer({ metadata: next }: KubeObject, { metadata: current }: KubeObject): boolean {
  return next.uid === current.uid
    ? Number(next.resourceVersion) > Number(current.resourceVersion)
    : Date.parse(next.creationTimestamp ?? '') > Date.parse(current.creationTimestamp ?? '');
}

function equalJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => equalJson(left[key], right[key]));
}

const unversioned = (object: KubeObject): object => ({
  ...object,
  metadata: { ...object.metadata, resourceVersion: '' },
});

/** Whether more than the resourceVersion differs. */
export const differs = (a: KubeObject, b: KubeObject): boolean => !equalJson(unversioned(a), unversioned(b));

interface Update {
  /** A list's first page, which drops everything else. */
  only?: KubeObject[];
  /** A later page. */
  add?: KubeObject[];
  events?: WatchEvent[];
}

/** Returns `list` itself when nothing changed, and keeps the identity of each unchanged object. */
export function mergeList(list: ObjectList, { only, add = [], events = [] }: Update): ObjectList {
  return list.withMutations((next) => {
    if (only) {
      const kept = new Set(only.map(keyOf));
      for (const key of list.keySeq().toArray()) if (!kept.has(key)) next.delete(key);
      for (const object of only) {
        const current = next.get(keyOf(object));
        if (!current || isNewer(object, current)) next.set(keyOf(object), object);
      }
    }
    for (const object of add) next.set(keyOf(object), object);
    for (const { type, object } of events) {
      if (type === 'DELETED') next.delete(keyOf(object));
      if (type !== 'ADDED' && type !== 'MODIFIED') continue;
      const current = next.get(keyOf(object));
      if (!current || (isNewer(object, current) && differs(object, current))) next.set(keyOf(object), object);
    }
  });
}
