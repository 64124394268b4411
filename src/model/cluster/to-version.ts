import type { ClusterOperatorObject, ClusterVersionObject } from '../api/objects';
import { redact } from '../text/redact';
import { parseTime } from '../text/time';
import { toConditions } from './conditions';
import { intern } from './intern';
import type { ClusterVersion, Operator } from './types';

export function toClusterVersion({ status }: ClusterVersionObject): ClusterVersion | null {
  const [newest, before, earlier] = status?.history ?? [];
  if (!newest?.version) return null;
  return {
    target: intern(newest.version) ?? '',
    previous: before?.version || null,
    completed: newest.state === 'Completed',
    migration: before?.version === newest.version && before.image !== newest.image,
    rollback: earlier?.version === newest.version && before?.state !== 'Completed',
    image: newest.image || null,
    startedAt: parseTime(newest.startedTime),
    completedAt: parseTime(newest.completionTime),
  };
}

export const toOperator = ({ status }: ClusterOperatorObject): Operator => ({
  version: status?.versions?.find(({ name }) => name === 'operator')?.version || null,
  conditions: toConditions(status?.conditions),
  lastSyncError: redact(status?.extension?.lastSyncError ?? ''),
});
