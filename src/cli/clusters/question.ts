import type { Connection } from '../../kube/connection';
import type { Assessment } from '../../model/assessment/assessment';
import { identityOf } from '../../model/cluster/identity';
import type { Summary } from './answer';

/** What a command asks of each cluster. */
export interface ClusterQuestion {
  command: string;
  /** Completes "Clusters that …". */
  goal: string;
  /** Worst first. */
  verdicts: readonly string[];
  countHeading: string;
  read(connection: Connection, signal: AbortSignal): Promise<Summary>;
}

export function aboutCluster({ cluster }: Assessment): Pick<Summary, 'identity' | 'version'> {
  const { target, previous, completed } = cluster.version ?? {};
  const version = previous && !completed && previous !== target ? `${previous} → ${target}` : target;
  // Clusters installed from one image share their pools' UIDs, but not their nodes'.
  const node = cluster.objects.Node?.[0]?.metadata;
  return { identity: `${identityOf(cluster)} ${node?.name} ${node?.uid}`, version: version ?? '' };
}
