import { type Finding, nodeNamesOf } from './report';

type FindingKey = Pick<Finding, 'id' | 'pools'>;

/** Over time, a finding that only changes its subjects, its severity or its words is the same finding. */
export const carriesOn = (old: FindingKey, { id, pools }: FindingKey): boolean =>
  id === old.id && (old.pools.length === 0 || old.pools.some((pool) => pools.includes(pool)));

/** Each node's blocked drain is an incident of its own, even if one follows the other at once. */
export function isSameIncident(old: Finding, finding: Finding): boolean {
  const nodes = new Set(nodeNamesOf(old));
  return (
    carriesOn(old, finding) && (nodes.size === 0 || nodeNamesOf(finding).some((node) => nodes.has(node)))
  );
}
