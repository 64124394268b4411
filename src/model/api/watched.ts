import { CLUSTER_VERSION_NAME, JOB_NAME_LABEL, LAYERING_LABEL, MCO_NAMESPACE, OPERATOR_NAME } from './keys';
import type { Kind } from './objects';

/** Which objects of a kind to list. */
export interface Scope {
  kind: Kind;
  namespace?: string;
  fieldSelector?: string;
  /** Only those that have this label, whatever its value. */
  label?: string;
}

/** The lists that every live source keeps up to date. */
export const WATCHED = {
  pools: { kind: 'MachineConfigPool' },
  version: { kind: 'ClusterVersion', fieldSelector: `metadata.name=${CLUSTER_VERSION_NAME}` },
  operator: { kind: 'ClusterOperator', fieldSelector: `metadata.name=${OPERATOR_NAME}` },
  nodes: { kind: 'Node' },
  machineConfigNodes: { kind: 'MachineConfigNode' },
  osConfigs: { kind: 'MachineOSConfig' },
  builds: { kind: 'MachineOSBuild' },
  jobs: { kind: 'Job', namespace: MCO_NAMESPACE },
  // The namespace also holds a daemon pod for each node. A build's pod belongs to a Job, or on 4.17 to none.
  jobPods: { kind: 'Pod', namespace: MCO_NAMESPACE, label: JOB_NAME_LABEL },
  barePods: { kind: 'Pod', namespace: MCO_NAMESPACE, label: LAYERING_LABEL },
} as const satisfies Record<string, Scope>;
