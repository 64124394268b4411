import { MCO_NAMESPACE, OPERATOR_NAME } from '../model/api/keys';
import { ALL_KINDS, KINDS } from '../model/api/kinds';
import type { Kind } from '../model/api/objects';
import type { SnapshotObjects } from '../model/snapshot';
import { isDraining } from './collection';

export interface MissingKind {
  kind: Kind;
  /** Saves the kind to a file that `open` and `report` read. */
  command: string;
}

const METADATA_ONLY = String.raw`-o jsonpath='{range .items[*]}{"---\nkind: MachineConfig\nmetadata: "}{.metadata}{"\n"}{end}'`;

function commandFor(kind: Kind, draining: boolean): string {
  const { plural } = KINDS[kind];
  const options: Partial<Record<Kind, string>> = {
    ClusterOperator: `${OPERATOR_NAME} -o yaml`,
    // Their bodies hold the cluster's pull secret, and these files get attached to bugs.
    MachineConfig: METADATA_ONLY,
    Job: `-n ${MCO_NAMESPACE} -o yaml`,
    Pod: `${draining ? '-A' : `-n ${MCO_NAMESPACE}`} -o yaml`,
    PodDisruptionBudget: '-A -o yaml',
  };
  return `oc get ${plural} ${options[kind] ?? '-o yaml'} > ${plural}.yaml`;
}

/** The absent kinds that could change the answer. Some matter only to a build or to a drain. */
export function missingKinds(objects: SnapshotObjects): MissingKind[] {
  const building = Boolean(objects.MachineOSConfig?.length || objects.MachineOSBuild?.length);
  const draining = objects.Node?.some(isDraining) ?? false;
  const matters: Partial<Record<Kind, boolean>> = {
    MachineConfigNode: draining,
    Job: building,
    Pod: building || draining,
    PodDisruptionBudget: draining,
  };
  return ALL_KINDS.filter((kind) => !objects[kind] && (matters[kind] ?? true)).map((kind) => ({
    kind,
    command: commandFor(kind, draining),
  }));
}
