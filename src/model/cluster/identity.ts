import type { Cluster } from './types';

/** Tells one cluster from another. Anyone who can use the product can read the pools, and `master` lives as long as its cluster. */
export function identityOf({ pools }: Cluster): string {
  const pool = pools.find(({ name }) => name === 'master') ?? pools[0];
  return `${pool?.uid} ${pool?.createdAt}`;
}
