/** Where a pool's nodes are and where they are bound. It changes only when the diff would. */
import type { Assessment, PoolProgress } from '../assessment/assessment';
import { groupBy, unique } from '../basics/collections';
import { countsAllUpdated } from '../pools/layering';
import { tracesOf, type Traces } from './traces';

export interface Rollout {
  pool: string;
  /** The operator's, which decides its rules. */
  release: string | null;
  neverDrains: boolean;
  target: string | null;
  /** The configs other than the target that nodes run. The first is the one to compare. */
  leaving: string[];
  /** The MachineConfigs of the target, and of the last config that every node reached. */
  targetSources: readonly string[];
  reached: string | null;
  reachedSources: readonly string[];
  /** The change of on-cluster image that some node has before it. */
  image: { change: 'added' | 'removed' | 'changed'; name: string } | null;
  /** The MachineOSConfig, if the pool has one. Where those were not read, the nodes' images tell, and it goes by the pool's name. */
  osConfig: string | null;
  /** The nodes have an on-cluster image, and its MachineOSConfig or every build is missing from the data. */
  imageUnseen: boolean;
  /** The builder has yet to say whether the target gets a new image, and nothing else asks for one. */
  awaitsBuilder: boolean;
  /** The newest image that was built from each config. */
  builtImages: Record<string, string>;
  /** Null while a change is pending. */
  traces: Traces | null;
}

function leavingConfigs({ pool: { statusConfig, targetConfig }, nodes }: PoolProgress): string[] {
  const running = [...groupBy(nodes, ({ node }) => node.currentConfig)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([config]) => config);
  const others = unique(running).filter((config) => config !== targetConfig);
  // After a rollback or a second change, the status may name a config that no node runs.
  const statusTells =
    statusConfig !== targetConfig && (others.length === 0 || running.includes(statusConfig));
  return unique([statusTells ? statusConfig : null, ...others]);
}

function imageChange(progress: PoolProgress, losesImage: boolean): Rollout['image'] {
  const { pool, nodes, layering } = progress;
  const running = nodes.map(({ node }) => node.currentImage);
  if (!layering) {
    const bound = nodes.find(({ node }) => node.desiredImage && node.desiredImage !== node.currentImage);
    if (bound?.node.desiredImage) return { change: 'changed', name: bound.node.desiredImage };
    const [old] = unique(running);
    if (progress.imageAwaited) return { change: old ? 'changed' : 'added', name: pool.name };
    return old && losesImage ? { change: 'removed', name: old } : null;
  }
  const { osConfig } = layering;
  // A build that is missing from the data is no sign of a new image.
  const image =
    layering.image ?? (awaitsBuilder(progress) && countsAllUpdated(pool) ? osConfig.currentImage : null);
  const isAhead =
    nodes.length > 0
      ? !image || running.some((own) => own !== image)
      : pool.counts.updated < pool.counts.total;
  const isFirst = nodes.length > 0 && unique(running).every((own) => own === image);
  return isAhead ? { change: isFirst ? 'added' : 'changed', name: image ?? osConfig.name } : null;
}

function awaitsBuilder({ nodes, layering }: PoolProgress): boolean {
  if (!layering || layering.build || layering.rebuildPending) return false;
  const { currentImage } = layering.osConfig;
  return currentImage !== null && nodes.every(({ node }) => node.currentImage === currentImage);
}

export const isPending = ({ leaving, image }: Pick<Rollout, 'leaving' | 'image'>): boolean =>
  leaving.length > 0 || image !== null;

export function rolloutOf(progress: PoolProgress, assessment: Assessment): Rollout {
  const { cluster, builds } = assessment;
  const { name, targetConfig, targetSources, statusConfig, statusSources } = progress.pool;
  const built = builds.flatMap(({ pool, build: { renderedConfig: config, image } }) =>
    pool === name && config && image ? [[config, image]] : [],
  );
  const losesImage = cluster.osConfigs !== null && progress.leavesLayering;
  const hasUnseenConfig = !losesImage && progress.nodes.some(({ node }) => node.desiredImage !== null);
  const ahead = { leaving: leavingConfigs(progress), image: imageChange(progress, losesImage) };
  return {
    ...ahead,
    pool: name,
    release: progress.toRelease ?? cluster.operator?.version ?? cluster.version?.target ?? null,
    neverDrains: progress.nodes.length > 0 && progress.nodes.every(({ node }) => node.neverDrains),
    target: targetConfig,
    targetSources,
    reached: statusConfig,
    reachedSources: statusSources,
    osConfig: progress.layering?.osConfig.name ?? (hasUnseenConfig ? name : null),
    imageUnseen: progress.layering
      ? progress.layering.osConfig.currentImage !== null && !cluster.builds?.length
      : hasUnseenConfig,
    awaitsBuilder: awaitsBuilder(progress),
    builtImages: Object.fromEntries(built.reverse()),
    traces: isPending(ahead) ? null : tracesOf(progress, assessment),
  };
}
