import type { ApiVersion } from '../api/kinds';
import type { Cluster } from '../cluster/types';
import type { RemedyAction } from '../report';

export type ActionType = RemedyAction['type'] | 'pause-pool' | 'delete-config';

/** An object as the user saw it. Names are reused, so the UID says which one was meant. */
export interface Target {
  kind: 'MachineConfigPool' | 'MachineOSConfig' | 'MachineOSBuild' | 'Pod';
  name: string;
  apiVersion: ApiVersion;
  uid: string | null;
}

export interface ActionRequest {
  type: ActionType;
  /** For `rebuild`, the MachineOSConfig or its current build. */
  target: Target;
}

export interface PatchOperation {
  op: 'test' | 'add' | 'remove';
  path: string;
  value?: unknown;
}

/** An action is one write to one object. */
export type Write = { target: Target } & ({ verb: 'patch'; patch: PatchOperation[] } | { verb: 'delete' });

export interface Permission {
  verb: 'patch' | 'delete' | 'create' | 'update';
  kind: Target['kind'];
  name?: string;
}

/** What a button needs. Null for a rebuild on v1alpha1, which may only show commands. */
export function permissionFor({ type, target }: ActionRequest): Permission | null {
  const { kind, name, apiVersion } = target;
  if (type !== 'rebuild') return { verb: type.startsWith('delete') ? 'delete' : 'patch', kind, name };
  return apiVersion === 'v1'
    ? { verb: 'patch', kind: 'MachineOSConfig', name: kind === 'MachineOSConfig' ? name : undefined }
    : null;
}

export const targetOf = (
  kind: Target['kind'],
  { name, uid, apiVersion = 'v1' }: { name: string; uid?: string | null; apiVersion?: ApiVersion },
): Target => ({ kind, name, apiVersion, uid: uid ?? null });

/** The object of that name now, whichever UID it has. */
export function findTarget(cluster: Cluster, kind: Target['kind'], name: string): Target | null {
  const objects: readonly Parameters<typeof targetOf>[1][] | null | undefined = {
    MachineConfigPool: cluster.pools,
    MachineOSConfig: cluster.osConfigs,
    MachineOSBuild: cluster.builds,
    Pod: cluster.pods?.map(({ metadata }) => metadata),
  }[kind];
  const found = objects?.find((object) => object.name === name);
  return found ? targetOf(kind, found) : null;
}
