/** The public ids in the user's language. */
import type { BuildState, Phase, PoolState } from '../report';
import type { Translate } from './translate';

const PHASE: Record<Phase, (t: Translate) => string> = {
  unmanaged: (t) => t('Not yet managed'),
  degraded: (t) => t('Degraded'),
  rebooting: (t) => t('Rebooting'),
  draining: (t) => t('Draining'),
  finishing: (t) => t('Finishing'),
  updating: (t) => t('Updating'),
  updated: (t) => t('Updated'),
  paused: (t) => t('Paused'),
  'waiting-for-build': (t) => t('Waiting for build'),
  pending: (t) => t('Pending'),
};

const POOL_STATE: Record<PoolState, (t: Translate) => string> = {
  degraded: (t) => t('Degraded'),
  'build-failed': (t) => t('Build failed'),
  empty: (t) => t('Empty'),
  updated: (t) => t('Updated'),
  paused: (t) => t('Paused'),
  unknown: (t) => t('Unknown'),
  waiting: (t) => t('Waiting'),
  building: (t) => t('Building'),
  stalled: (t) => t('Stalled'),
  updating: (t) => t('Updating'),
};

const BUILD_STATE: Record<BuildState, (t: Translate) => string> = {
  'not-started': (t) => t('Not started'),
  prepared: (t) => t('Prepared'),
  building: (t) => t('Building'),
  succeeded: (t) => t('Succeeded'),
  failed: (t) => t('Failed'),
  interrupted: (t) => t('Interrupted'),
};

export const phaseLabel = (phase: Phase, t: Translate): string => PHASE[phase](t);
export const poolStateLabel = (state: PoolState, t: Translate): string => POOL_STATE[state](t);
export const buildStateLabel = (state: BuildState, t: Translate): string => BUILD_STATE[state](t);
