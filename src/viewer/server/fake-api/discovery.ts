import { RESOURCES, SERVED_KINDS } from './resources';
import type { ObjectStore } from './store';

const VERBS = ['create', 'delete', 'get', 'list', 'patch', 'update', 'watch'];

/** The discovery document at `path`, if there is one. */
export function discover(store: ObjectStore, path: string): object | undefined {
  const kinds = SERVED_KINDS.filter((kind) => store.availability(kind) !== 'not-served');
  if (path === '/api') return { kind: 'APIVersions', versions: ['v1'] };
  if (path === '/apis') {
    const groupVersions = [...new Set(kinds.map((kind) => store.apiVersion(kind)))].sort();
    const groups = [...new Set(kinds.map((kind) => RESOURCES[kind].group))].filter(Boolean).map((name) => {
      const versions = groupVersions
        .filter((groupVersion) => groupVersion.startsWith(`${name}/`))
        .map((groupVersion) => ({ groupVersion, version: groupVersion.slice(name.length + 1) }));
      return { name, versions, preferredVersion: versions[0] };
    });
    return { kind: 'APIGroupList', apiVersion: 'v1', groups };
  }
  const groupVersion = path.replace(/^\/apis?\//, '');
  const resources = kinds
    .filter((kind) => store.apiVersion(kind) === groupVersion)
    .map((kind) => {
      const { plural, namespaced } = RESOURCES[kind];
      return { name: plural, singularName: kind.toLowerCase(), namespaced, kind, verbs: VERBS };
    });
  return resources.length > 0
    ? { kind: 'APIResourceList', apiVersion: 'v1', groupVersion, resources }
    : undefined;
}
