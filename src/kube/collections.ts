import {
  CLUSTER_VERSION_NAME,
  JOB_NAME_LABEL,
  LAYERING_LABEL,
  MCO_NAMESPACE,
  OPERATOR_NAME,
} from '../model/api/keys';
import { apiPath, apiVersionOf, KINDS } from '../model/api/kinds';
import type { Kind, KubeObject } from '../model/api/objects';
import { slim } from '../model/api/slim';
import type { SnapshotObjects } from '../model/snapshot';
import type { Connection } from './connect';
import { ApiError, readJson } from './read';

export interface Query {
  kind: Kind;
  namespace?: string;
  selectors?: { labelSelector?: string; fieldSelector?: string };
}

/** The answer to a query, which a watch may then keep up to date. */
export interface Collection {
  query: Query;
  /** By `keyOf`. Null if the kind is not served or may not be read. */
  objects: Map<string, KubeObject> | null;
  forbidden: boolean;
  /** In the version that the cluster serves, selectors included. */
  address: string;
  resourceVersion: string;
  /** The server's clock. */
  date: number | null;
}

const QUERIES: readonly Query[] = [
  { kind: 'MachineConfigPool' },
  { kind: 'ClusterVersion', selectors: { fieldSelector: `metadata.name=${CLUSTER_VERSION_NAME}` } },
  { kind: 'ClusterOperator', selectors: { fieldSelector: `metadata.name=${OPERATOR_NAME}` } },
  { kind: 'Node' },
  { kind: 'MachineConfigNode' },
  { kind: 'MachineOSConfig' },
  { kind: 'MachineOSBuild' },
  { kind: 'Job', namespace: MCO_NAMESPACE },
  // The namespace also holds a daemon pod for each node. A build's pod belongs to a Job, or on 4.17 to none.
  { kind: 'Pod', namespace: MCO_NAMESPACE, selectors: { labelSelector: JOB_NAME_LABEL } },
  { kind: 'Pod', namespace: MCO_NAMESPACE, selectors: { labelSelector: LAYERING_LABEL } },
];

export const keyOf = ({ metadata }: KubeObject): string => `${metadata.namespace ?? ''}/${metadata.name}`;

interface List {
  metadata?: { resourceVersion?: string };
  items?: object[] | null;
}

/** Lists in the newest version that the cluster serves. Asking is as quick as discovery, and never out of date. */
export async function list(connection: Connection, query: Query, signal?: AbortSignal): Promise<Collection> {
  const { kind, namespace, selectors } = query;
  const absent = { query, objects: null, forbidden: false, address: '', resourceVersion: '', date: null };
  for (const version of KINDS[kind].versions) {
    const address = `${apiPath(kind, { version, namespace })}?${new URLSearchParams(selectors).toString()}`;
    try {
      const { body, date } = await readJson<List>(connection, address, { signal });
      const items = (body.items ?? []).map((item) =>
        slim(kind, { apiVersion: apiVersionOf(kind, version), ...item }),
      );
      const objects = new Map(items.map((item) => [keyOf(item), item]));
      return { ...absent, objects, address, resourceVersion: body.metadata?.resourceVersion ?? '', date };
    } catch (error) {
      if (!(error instanceof ApiError && error.isRefusal)) throw error;
      if (error.status === 403) return { ...absent, forbidden: true };
    }
  }
  return absent;
}

/** Everything that is read whole, in parallel. */
export async function listAll(connection: Connection, signal?: AbortSignal): Promise<Collection[]> {
  const collections = await Promise.all(QUERIES.map((query) => list(connection, query, signal)));
  if (collections.some(({ query, forbidden }) => forbidden && query.kind === 'MachineConfigPool')) {
    throw new ApiError(
      `the user of context "${connection.context}" may not list MachineConfigPools on ${connection.server}. The cluster-reader role is enough.`,
      403,
    );
  }
  return collections;
}

/** Collections of one kind may overlap. */
export function objectsOf(collections: readonly Collection[]): SnapshotObjects {
  const byKind = new Map<Kind, Map<string, KubeObject>>();
  for (const { query, objects } of collections) {
    const earlier = byKind.get(query.kind);
    if (objects) byKind.set(query.kind, earlier ? new Map([...earlier, ...objects]) : objects);
  }
  return Object.fromEntries([...byKind].map(([kind, objects]) => [kind, [...objects.values()]]));
}
