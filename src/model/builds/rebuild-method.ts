import type { Build, OSConfig } from '../cluster/types';

/** 4.17 names a build `<pool>-<rendered config>-builder` and runs it as a bare pod. */
export const isPodBuild = (build: Build): boolean =>
  build.apiVersion === 'v1alpha1' && build.name.endsWith(`-${build.renderedConfig}-builder`);

/** How to make the operator build again, which differs by release. */
export function rebuildMethod(
  osConfig: OSConfig,
  build: Build,
): 'annotation' | 'delete-build' | 'several-steps' {
  if (isPodBuild(build)) return 'several-steps';
  // The annotation replaces the build that the config names, and does nothing about any other.
  return osConfig.apiVersion === 'v1' && osConfig.currentBuildName === build.name
    ? 'annotation'
    : 'delete-build';
}
