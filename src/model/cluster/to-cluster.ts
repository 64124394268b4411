import { CLUSTER_VERSION_NAME, OPERATOR_NAME } from '../api/keys';
import { memoizeByObject } from '../memoize';
import type { Snapshot } from '../snapshot';
import { sortedListOf } from './sorted-list';
import { toBuild, toOSConfig } from './to-build';
import { toMachineConfigNode, toNode } from './to-node';
import { toMachineConfig, toPool } from './to-pool';
import { toClusterVersion, toOperator } from './to-version';
import type { Cluster } from './types';

function mapOf<Raw extends object, T extends { name: string }>(
  convert: (raw: Raw) => T,
): (objects: readonly Raw[]) => ReadonlyMap<string, T> {
  const convertOnce = memoizeByObject(convert);
  return memoizeByObject((objects) => new Map(objects.map(convertOnce).map((item) => [item.name, item])));
}

const pools = sortedListOf(toPool);
const nodes = sortedListOf(toNode);
const osConfigs = sortedListOf(toOSConfig);
const builds = sortedListOf(toBuild);
const machineConfigs = mapOf(toMachineConfig);
const machineConfigNodes = mapOf(toMachineConfigNode);
const clusterVersion = memoizeByObject(toClusterVersion);
const operator = memoizeByObject(toOperator);

const NONE: never[] = [];
const NO_LOGS = {};

/** The model's door: both API versions become one shape, and messages lose their credentials. */
export function toCluster({ objects, logs }: Snapshot): Cluster {
  const versionObject = objects.ClusterVersion?.find(
    ({ metadata }) => metadata.name === CLUSTER_VERSION_NAME,
  );
  const operatorObject = objects.ClusterOperator?.find(({ metadata }) => metadata.name === OPERATOR_NAME);
  return {
    version: versionObject ? clusterVersion(versionObject) : null,
    operator: operatorObject ? operator(operatorObject) : null,
    pools: pools(objects.MachineConfigPool ?? NONE),
    machineConfigs: machineConfigs(objects.MachineConfig ?? NONE),
    nodes: objects.Node ? nodes(objects.Node) : null,
    machineConfigNodes: objects.MachineConfigNode ? machineConfigNodes(objects.MachineConfigNode) : null,
    osConfigs: objects.MachineOSConfig ? osConfigs(objects.MachineOSConfig) : null,
    builds: objects.MachineOSBuild ? builds(objects.MachineOSBuild) : null,
    jobs: objects.Job ?? null,
    pods: objects.Pod ?? null,
    budgets: objects.PodDisruptionBudget ?? null,
    logs: logs ?? NO_LOGS,
  };
}
