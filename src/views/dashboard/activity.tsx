import type { ReactElement } from 'react';
import { Link } from 'react-router-dom-v5-compat';
import { useTranslate } from '../../live/useTranslate';
import { MCO_GROUP } from '../../model/api/keys';
import type { BuildObject, PoolObject } from '../../model/api/objects';
import { holding } from '../../model/cluster/conditions';
import { toBuild } from '../../model/cluster/to-build';
import { toPool } from '../../model/cluster/to-pool';
import { buildPath, poolPath } from '../paths';

interface ActivityResource {
  kind: string;
  isList: true;
  prop: string;
}

// The card drops an item whose kind is not a group~version~Kind reference.
const resource = (version: string, kind: string): ActivityResource => ({
  kind: `${MCO_GROUP}~${version}~${kind}`,
  isList: true,
  prop: `poolProgress${kind}${version}`,
});

export const poolResource = resource('v1', 'MachineConfigPool');
export const buildResource = resource('v1', 'MachineOSBuild');
export const alphaBuildResource = resource('v1alpha1', 'MachineOSBuild');

/** `Updating` alone may mean only that a node is cordoned. */
export function isRollingOut(object: PoolObject): boolean {
  const { paused, observed, counts } = toPool(object);
  return !paused && observed && counts.updated < counts.total;
}

export const isBuilding = (object: BuildObject): boolean =>
  ['prepared', 'building'].includes(toBuild(object).state);

export const rolloutStart = (object: PoolObject): Date =>
  new Date(holding(toPool(object).conditions, 'Updating')?.since ?? 0);

export function buildStart(object: BuildObject): Date {
  const { startedAt, createdAt } = toBuild(object);
  return new Date(startedAt ?? createdAt ?? 0);
}

const Activity = ({ to, test, text }: { to: string; test: string; text: string }): ReactElement => (
  <div data-test={test}>
    <Link to={to}>{text}</Link>
  </div>
);

export function RolloutActivity({ resource }: { resource: PoolObject }): ReactElement {
  const t = useTranslate();
  const { name, counts } = toPool(resource);
  const text = t('Pool {{pool}}: {{updated}} of {{total}} nodes updated', {
    pool: name,
    updated: counts.updated,
    total: counts.total,
  });
  return <Activity to={poolPath(name)} test={`activity-pool-${name}`} text={text} />;
}

export function BuildActivity({ resource }: { resource: BuildObject }): ReactElement {
  const t = useTranslate();
  const { name, labelledPool, osConfigName } = toBuild(resource);
  return (
    <Activity
      to={buildPath(name)}
      test={`activity-build-${name}`}
      text={t('Building the image for {{pool}}', { pool: labelledPool ?? osConfigName ?? name })}
    />
  );
}
