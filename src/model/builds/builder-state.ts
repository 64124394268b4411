/** What a build's Job and pods say of the build as a whole. */
import { JOB_NAME_LABEL } from '../api/keys';
import type { ContainerStatus, JobObject, PodObject } from '../api/objects';
import { attemptState } from '../build-log/attempts';
import { holding, toConditions } from '../cluster/conditions';
import { latest, parseTime } from '../text/time';

/** `backoffLimit: 3`. */
const JOB_ATTEMPTS = 4;

export const jobNameOf = ({ metadata }: PodObject): string | undefined =>
  metadata.labels?.[JOB_NAME_LABEL] ?? metadata.labels?.['job-name'] ?? owningJob({ metadata })?.name;

export const owningJob = ({ metadata }: PodObject): { name?: string; uid?: string } | undefined =>
  metadata.ownerReferences?.find(({ kind }) => kind === 'Job');

export const containersOf = ({ status }: PodObject): ContainerStatus[] => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

export const podFailed = (pod: PodObject): boolean => attemptState(pod) === 'failed';

export interface BuilderEnd {
  outcome: 'succeeded' | 'failed';
  at: number | null;
}

/** How the Job ended, or the bare pod of 4.17; null while another attempt may follow. */
export function builderEnd(job: JobObject | null, pods: readonly PodObject[]): BuilderEnd | null {
  const conditions = toConditions(job?.status?.conditions);
  const podsEnded = latest(
    pods.flatMap(containersOf).map(({ state }) => parseTime(state?.terminated?.finishedAt)),
  );
  const complete = holding(conditions, 'Complete');
  if (complete || job?.status?.succeeded || pods.some(({ status }) => status?.phase === 'Succeeded')) {
    return {
      outcome: 'succeeded',
      at: parseTime(job?.status?.completionTime) ?? complete?.since ?? podsEnded,
    };
  }
  const failed = holding(conditions, 'Failed');
  const failures = Math.max(job?.status?.failed ?? 0, pods.filter(podFailed).length);
  return failed || failures >= attemptsAllowed(job, pods)
    ? { outcome: 'failed', at: failed?.since ?? podsEnded }
    : null;
}

export function attemptsAllowed(job: JobObject | null, pods: readonly PodObject[]): number {
  if (job?.spec?.backoffLimit !== undefined) return job.spec.backoffLimit + 1;
  return !job && pods.some((pod) => !jobNameOf(pod)) ? 1 : JOB_ATTEMPTS;
}
