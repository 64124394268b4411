import type { Assessment, PoolProgress } from './assessment';

const isAtRest = ({ state }: Pick<PoolProgress, 'state'>): boolean =>
  state === 'updated' || state === 'empty';

/** Stricter than its state: a pool whose last node is not ready yet has not finished the release. */
export const isPoolFinished = (pool: Pick<PoolProgress, 'state' | 'releaseDone'>): boolean =>
  pool.state === 'empty' || (pool.state === 'updated' && pool.releaseDone !== false);

/** What `--wait` waits for. No pools at all is never finished. */
export const isFinished = ({ pools }: Pick<Assessment, 'pools'>): boolean =>
  pools.length > 0 && pools.every(isPoolFinished);

/** What `--check` asks. */
export const passesCheck = ({ pools, findings }: Assessment): boolean =>
  pools.length > 0 && pools.every(isAtRest) && findings.every(({ severity }) => severity !== 'error');
