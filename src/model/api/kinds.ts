import { MCO_GROUP } from './keys';
import type { Kind } from './objects';

export type ApiVersion = 'v1' | 'v1alpha1';

export interface KindInfo {
  /** Empty for the core group. */
  group: string;
  /** The preferred version comes first. */
  versions: readonly [ApiVersion, ...ApiVersion[]];
  plural: string;
  namespaced: boolean;
}

const BOTH = ['v1', 'v1alpha1'] as const;

export const KINDS: Record<Kind, KindInfo> = {
  ClusterVersion: {
    group: 'config.openshift.io',
    versions: ['v1'],
    plural: 'clusterversions',
    namespaced: false,
  },
  ClusterOperator: {
    group: 'config.openshift.io',
    versions: ['v1'],
    plural: 'clusteroperators',
    namespaced: false,
  },
  MachineConfigPool: { group: MCO_GROUP, versions: ['v1'], plural: 'machineconfigpools', namespaced: false },
  MachineConfig: { group: MCO_GROUP, versions: ['v1'], plural: 'machineconfigs', namespaced: false },
  Node: { group: '', versions: ['v1'], plural: 'nodes', namespaced: false },
  MachineConfigNode: { group: MCO_GROUP, versions: BOTH, plural: 'machineconfignodes', namespaced: false },
  MachineOSConfig: { group: MCO_GROUP, versions: BOTH, plural: 'machineosconfigs', namespaced: false },
  MachineOSBuild: { group: MCO_GROUP, versions: BOTH, plural: 'machineosbuilds', namespaced: false },
  Job: { group: 'batch', versions: ['v1'], plural: 'jobs', namespaced: true },
  Pod: { group: '', versions: ['v1'], plural: 'pods', namespaced: true },
  PodDisruptionBudget: {
    group: 'policy',
    versions: ['v1'],
    plural: 'poddisruptionbudgets',
    namespaced: true,
  },
};

export const ALL_KINDS = Object.keys(KINDS) as Kind[];

export const isKind = (name: unknown): name is Kind => ALL_KINDS.includes(name as Kind);

export function apiVersionOf(kind: Kind, version: ApiVersion = KINDS[kind].versions[0]): string {
  const { group } = KINDS[kind];
  return group ? `${group}/${version}` : version;
}

interface Address {
  version?: ApiVersion;
  namespace?: string;
  name?: string;
}

/** The API server's path of a collection, or of one object when `name` is given. */
export function apiPath(kind: Kind, { version, namespace, name }: Address = {}): string {
  const { group, plural } = KINDS[kind];
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  const item = name ? `/${encodeURIComponent(name)}` : '';
  return `/${group ? 'apis' : 'api'}/${apiVersionOf(kind, version)}${scope}/${plural}${item}`;
}

/** `Accept` values that make the API server leave out everything but metadata, with no fallback to the body. */
export const METADATA_ONLY = 'application/json;as=PartialObjectMetadata;v=v1;g=meta.k8s.io';
export const METADATA_LIST_ONLY = 'application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io';
/** With `includeObject=None`, only the columns that `oc get` prints. */
export const TABLE_ONLY = 'application/json;as=Table;v=v1;g=meta.k8s.io';
