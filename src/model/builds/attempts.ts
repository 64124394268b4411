/** Each pod of a build is one attempt. Its phase misleads: Pending while an init container builds, Running after a 4.17 failure. */
import { BUILD_CONTAINER } from '../api/keys';
import type { ConditionObject, ContainerStatus, PodObject } from '../api/objects';
import { latest, parseTime } from '../text/time';

export const statusesOf = ({ status }: PodObject): ContainerStatus[] => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

export const containerState = (pod: PodObject, container = BUILD_CONTAINER): ContainerStatus['state'] =>
  statusesOf(pod).find(({ name }) => name === container)?.state;

export const containerNamesOf = (pod: PodObject): string[] => [
  ...new Set([
    BUILD_CONTAINER,
    ...[...(pod.spec?.initContainers ?? []), ...(pod.spec?.containers ?? [])].flatMap(
      ({ name }) => name ?? [],
    ),
  ]),
];

/** The build container comes first: the other one fails in its wake. */
export function failedContainer(pod: PodObject): ContainerStatus | undefined {
  const failed = statusesOf(pod).filter(({ state }) => state?.terminated?.exitCode);
  return failed.find(({ name }) => name === BUILD_CONTAINER) ?? failed[0];
}

export type AttemptState = 'waiting' | 'running' | 'succeeded' | 'failed';

export function attemptState(pod: PodObject): AttemptState {
  if (pod.status?.phase === 'Failed' || failedContainer(pod)) return 'failed';
  const state = containerState(pod);
  if (state?.terminated || pod.status?.phase === 'Succeeded') return 'succeeded';
  return state?.running ? 'running' : 'waiting';
}

export const podFailed = (pod: PodObject): boolean => attemptState(pod) === 'failed';

/** When the last of their containers stopped. */
export const podsEndedAt = (pods: readonly PodObject[]): number | null =>
  latest(pods.flatMap(statusesOf).map(({ state }) => parseTime(state?.terminated?.finishedAt)));

/** Why no node has taken the pod, while none has. */
export const schedulingFailure = (pod: PodObject): ConditionObject | undefined =>
  pod.status?.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
