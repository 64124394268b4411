import type { KubeObject } from '../../model/api/objects';

const versionsOf = (pools: readonly KubeObject[]): string =>
  pools
    .map(({ metadata }) => `${metadata.name}@${metadata.resourceVersion}`)
    .sort()
    .join();

/** A dropped socket raises no error: the watch just stops. It shows as pools that are behind the server's and do not move. */
export function isBehind(
  probed: readonly KubeObject[],
  watchedBefore: readonly KubeObject[] | undefined,
  watchedNow: readonly KubeObject[] | undefined,
): boolean {
  return (
    watchedNow !== undefined && watchedNow === watchedBefore && versionsOf(watchedNow) !== versionsOf(probed)
  );
}
