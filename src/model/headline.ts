import type { Headline, PoolProgress } from './assessment';
import type { ClusterVersion } from './cluster/types';
import { countOf, sum } from './collections';
import { isPoolFinished } from './finished';
import type { Finding } from './report';
import { nameList } from './text/name-list';
import type { Translate } from './text/translate';

function oldRelease(pools: readonly PoolProgress[], t: Translate): string | null {
  const behind = pools.filter(({ nodesOnOldRelease }) => nodesOnOldRelease);
  const count = sum(behind.map(({ nodesOnOldRelease }) => nodesOnOldRelease ?? 0));
  const [only] = behind;
  if (!only) return null;
  const total = Math.max(count, behind.length === 1 ? only.total : sum(pools.map((pool) => pool.total)));
  const nodes =
    behind.length > 1
      ? t('{{count}} nodes', { count: total, defaultValue_one: '{{count}} node' })
      : only.name === 'worker'
        ? t('{{count}} workers', { count: total, defaultValue_one: '{{count}} worker' })
        : t('{{count}} {{pool}} nodes', {
            count: total,
            pool: only.name,
            defaultValue_one: '{{count}} {{pool}} node',
          });
  return t('Not done: {{count}} of {{nodes}} run the old release', {
    count,
    nodes,
    defaultValue_one: 'Not done: {{count}} of {{nodes}} runs the old release',
  });
}

function doneTitle(pools: readonly PoolProgress[], version: ClusterVersion | null, t: Translate): string {
  const withNodes = pools.filter(({ total }) => total > 0);
  if (!version || withNodes.some(({ releaseDone }) => !releaseDone))
    return t('Done: every pool runs its target config');
  return withNodes.some(({ inferred }) => inferred)
    ? t('Done, by inference: every pool runs {{release}}', { release: version.target })
    : t('Done: every pool runs {{release}}', { release: version.target });
}

function clusterSentence(version: ClusterVersion | null, done: boolean, t: Translate): string {
  if (!version) return t('The cluster’s release is not known, so this covers config rollouts alone.');
  const release = version.target;
  if (!version.completed) {
    return done
      ? t('The rest of the cluster is still updating to {{release}}.', { release })
      : t('The cluster is updating to {{release}}.', { release });
  }
  return t('The cluster reports {{release}} as complete.', { release });
}

/** The answer to "is it done?". */
export function headlineOf(
  pools: readonly PoolProgress[],
  findings: readonly Finding[],
  version: ClusterVersion | null,
  t: Translate,
): Headline {
  if (pools.length === 0) {
    return {
      status: 'unknown',
      title: t('No MachineConfigPools'),
      detail: t(
        'There is no progress to show. A cluster with a hosted control plane has no pools: its nodes update through NodePools on the management cluster.',
      ),
    };
  }
  const open = pools.filter((pool) => !isPoolFinished(pool));
  const done = open.length === 0;
  const undecided = !done && open.every(({ state }) => state === 'unknown');
  const errors = countOf(findings, ({ severity }) => severity === 'error');
  const warned = findings.some(({ severity }) => severity === 'warning');
  const count = open.length;
  const names = nameList(
    open.map(({ name }) => name),
    t,
  );

  const title = done
    ? doneTitle(pools, version, t)
    : (oldRelease(pools, t) ??
      (undecided
        ? t('Cannot tell whether pools {{pools}} are done', {
            count,
            pools: names,
            defaultValue_one: 'Cannot tell whether pool {{pools}} is done',
          })
        : t('Not done: pools {{pools}} have not finished', {
            count,
            pools: names,
            defaultValue_one: 'Not done: pool {{pools}} has not finished',
          })));
  const problems =
    errors > 0
      ? [
          t('{{count}} problems need action.', {
            count: errors,
            defaultValue_one: '{{count}} problem needs action.',
          }),
        ]
      : [];
  return {
    status: errors > 0 ? 'blocked' : warned ? 'attention' : done ? 'done' : undecided ? 'unknown' : 'working',
    title,
    detail: [clusterSentence(version, done, t), ...problems].join(' '),
  };
}
