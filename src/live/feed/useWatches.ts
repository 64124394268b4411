import {
  type K8sResourceCommon,
  useK8sModel,
  useK8sWatchResource,
} from '@openshift-console/dynamic-plugin-sdk';
import { useMemo } from 'react';
import {
  CLUSTER_VERSION_NAME,
  JOB_NAME_LABEL,
  LAYERING_LABEL,
  MCO_NAMESPACE,
  OPERATOR_NAME,
} from '../../model/api/keys';
import type { ApiVersion } from '../../model/api/kinds';
import type { Kind, KubeObject } from '../../model/api/objects';
import { labelled, listOf, named, type Query } from '../watch-lists';
import { ABSENT, LOADING, READY, stateAfter, statusCodeOf } from './source-state';
import type { Watched, Watches } from './watches';

// The SDK calls a list loaded after its first page, and shrinks it to one page at each relist.
const ONE_PAGE = 100_000;

function useList(
  kind: Kind,
  version: ApiVersion,
  query: Query | null,
  epoch: number,
): Watched & { gone: boolean } {
  // The limit is part of a watch's key, so a new epoch lists afresh.
  const list = listOf(kind, { limit: ONE_PAGE + epoch, ...query }, version);
  const [model, discovering] = useK8sModel(list.groupVersionKind);
  const wanted = query !== null && model?.apiVersion === version;
  const [items, loaded, error] = useK8sWatchResource<(K8sResourceCommon & KubeObject)[]>(
    wanted ? list : null,
  );
  // Discovery reruns now and then; only its first run leaves even core kinds unknown.
  const [nodeModel] = useK8sModel({ version: 'v1', kind: 'Node' });
  const undiscovered = discovering && !nodeModel;

  return useMemo(() => {
    if (!wanted) return { state: undiscovered ? LOADING : ABSENT, version, gone: true };
    // A 403 never sets `loaded`, so the error comes first.
    if (error) return { state: stateAfter(error), version, gone: statusCodeOf(error) === 404 };
    return loaded ? { state: READY, items, version, gone: false } : { state: LOADING, version, gone: false };
  }, [wanted, undiscovered, error, loaded, items, version]);
}

/** The console never forgets a model, so a withdrawn version shows only as a 404. */
function useEitherVersion(kind: Kind, epoch: number): Watched {
  const stable = useList(kind, 'v1', {}, epoch);
  const alpha = useList(kind, 'v1alpha1', stable.gone ? {} : null, epoch);
  return stable.gone && alpha.state !== ABSENT ? alpha : stable;
}

type NodeKinds = Pick<Watches['kinds'], 'Node' | 'MachineConfigNode'>;
export type SmallKinds = Omit<Watches['kinds'], keyof NodeKinds>;

/** The lists that grow with the cluster, and that change all the time in an update. */
export function useNodeWatches(epoch: number): NodeKinds {
  const Node = useList('Node', 'v1', {}, epoch);
  const MachineConfigNode = useEitherVersion('MachineConfigNode', epoch);
  return useMemo(() => ({ Node, MachineConfigNode }), [Node, MachineConfigNode]);
}

export function useSmallWatches(epoch: number): SmallKinds {
  const ClusterVersion = useList('ClusterVersion', 'v1', named(CLUSTER_VERSION_NAME), epoch);
  const ClusterOperator = useList('ClusterOperator', 'v1', named(OPERATOR_NAME), epoch);
  const MachineConfigPool = useList('MachineConfigPool', 'v1', {}, epoch);
  const MachineOSConfig = useEitherVersion('MachineOSConfig', epoch);
  const MachineOSBuild = useEitherVersion('MachineOSBuild', epoch);
  const whenBuilding = (query: Query): Query | null => (MachineOSBuild.state === ABSENT ? null : query);
  const Job = useList('Job', 'v1', whenBuilding({ namespace: MCO_NAMESPACE }), epoch);
  const jobPods = useList('Pod', 'v1', whenBuilding(labelled(JOB_NAME_LABEL)), epoch);
  const barePods = useList(
    'Pod',
    'v1',
    MachineOSBuild.version === 'v1alpha1' ? whenBuilding(labelled(LAYERING_LABEL)) : null,
    epoch,
  );

  const Pod = useMemo((): Watched => {
    if (barePods.state === ABSENT || !jobPods.items) return jobPods;
    return barePods.items ? { ...jobPods, items: [...jobPods.items, ...barePods.items] } : barePods;
  }, [jobPods, barePods]);

  return useMemo(
    () => ({ ClusterVersion, ClusterOperator, MachineConfigPool, MachineOSConfig, MachineOSBuild, Job, Pod }),
    [ClusterVersion, ClusterOperator, MachineConfigPool, MachineOSConfig, MachineOSBuild, Job, Pod],
  );
}
