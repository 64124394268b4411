import { matchesSelector } from '../api/selector';
import type { Cluster, Node, Pool } from '../cluster/types';
import { memoizeByObject } from '../memoize';

export interface Membership {
  nodesByPool: ReadonlyMap<string, readonly Node[]>;
  /** Nodes that match several custom pools, and so belong to none. */
  contested: readonly { node: Node; pools: readonly string[] }[];
}

/** The pools that claim a node, as GetPoolsForNode in pkg/helpers/helpers.go. More than one is a conflict. */
function claimants(node: Node, pools: readonly Pool[]): string[] {
  if (node.labels['kubernetes.io/os'] === 'windows') return [];
  const matching = pools
    .filter(({ selector }) => selector && matchesSelector(selector, node.labels))
    .map(({ name }) => name);
  const custom = matching.filter((name) => name !== 'master' && name !== 'worker');
  if (custom.length > 1) return custom;
  if (matching.includes('master')) return ['master'];
  return custom.length === 1 ? custom : matching;
}

let known = { selectors: '[]', claimantsOf: (node: Node): string[] => claimants(node, []) };

export function assignNodes({ nodes, pools }: Cluster): Membership {
  // A pool's status changes all the time and its selector hardly ever, so the answers last as long as the selectors.
  const selectors = JSON.stringify(pools.map(({ name, selector }) => [name, selector]));
  if (selectors !== known.selectors)
    known = { selectors, claimantsOf: memoizeByObject((node) => claimants(node, pools)) };

  const nodesByPool = new Map(pools.map(({ name }): [string, Node[]] => [name, []]));
  const contested: { node: Node; pools: string[] }[] = [];
  for (const node of nodes ?? []) {
    const names = known.claimantsOf(node);
    if (names.length > 1) contested.push({ node, pools: names });
    else if (names[0] !== undefined) nodesByPool.get(names[0])?.push(node);
  }
  return { nodesByPool, contested };
}
