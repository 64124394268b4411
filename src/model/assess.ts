import type { Assessment, FirstSeen, PoolProgress } from './assessment';
import { linkBuilds } from './builds/link-builds';
import type { Cluster } from './cluster/types';
import { byName } from './collections';
import { findAll } from './findings/find-all';
import { waitsAt } from './findings/waits';
import { headlineOf } from './headline';
import { measurePool } from './pools/measure-pool';
import { assignNodes } from './pools/membership';
import { stallOf, summarizePool } from './pools/pool-summary';
import type { PoolState } from './report';
import { english, type Translate } from './text/translate';

export interface AssessOptions {
  t?: Translate;
  /** From a watcher's last assessment, or an empty map at its first. Leave it out for a single look. */
  firstSeen?: FirstSeen;
}

const PROBLEMS_FIRST: readonly PoolState[] = [
  'degraded',
  'build-failed',
  'stalled',
  'paused',
  'unknown',
  'building',
  'updating',
  'waiting',
  'updated',
  'empty',
];

export function assess(
  cluster: Cluster,
  now: number,
  { t = english, firstSeen }: AssessOptions = {},
): Assessment {
  const builds = linkBuilds(cluster, t);
  const { nodesByPool, contested } = assignNodes(cluster);
  const measured = cluster.pools.map((pool) =>
    measurePool(cluster, pool, nodesByPool.get(pool.name) ?? [], builds, now),
  );

  const waits = waitsAt(now, firstSeen);
  const findings = findAll({ cluster, pools: measured, builds, contested, now, waits, t });

  const pools = measured
    .map((pool): PoolProgress => {
      const stall = pool.state === 'updating' && stallOf(pool.name, findings, t);
      return stall
        ? { ...pool, state: 'stalled', summary: stall }
        : { ...pool, summary: summarizePool(pool, cluster, t) };
    })
    .sort((a, b) => PROBLEMS_FIRST.indexOf(a.state) - PROBLEMS_FIRST.indexOf(b.state) || byName(a, b));

  const headline = headlineOf(pools, findings, cluster.version, t);
  return { now, cluster, headline, pools, builds, findings, firstSeen: waits.seen };
}
