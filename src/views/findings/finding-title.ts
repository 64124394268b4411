import type { FindingId } from '../../model/report';
import type { Translate } from '../../model/text/translate';

export function findingTitle(id: FindingId, t: Translate): string {
  const titles: Record<FindingId, string> = {
    'rollout-stalled': t('Rollout stalled'),
    'build-wrongly-failed': t('Good build marked failed'),
    'build-orphaned': t('Orphaned build'),
    'release-version-mismatch': t('Release version mismatch'),
    'operator-reported-early': t('Operator reported done early'),
    'no-op-update': t('No reboot needed'),
    'controller-version-mismatch': t('Controller version mismatch'),
    'operator-degraded': t('Operator degraded'),
    'render-failed': t('Render failed'),
    'pool-paused': t('Pool paused'),
    'no-free-slot': t('No free update slot'),
    'status-disagrees': t('Counts disagree'),
    'drain-blocked': t('Drain blocked'),
    'node-not-back': t('Node not back'),
    'node-unavailable': t('Node unavailable'),
    'node-in-several-pools': t('Node in several pools'),
    'os-update-failed': t('OS update failed'),
    'config-drift': t('Config drift'),
    'rendered-config-missing': t('Rendered config missing'),
    'node-degraded': t('Node degraded'),
    'build-failed': t('Build failed'),
    'build-interrupted': t('Build interrupted'),
    'build-retrying': t('Build retrying'),
    'build-not-starting': t('Build not starting'),
    'build-status-stale': t('Build status stale'),
    'build-secret-invalid': t('Build secret invalid'),
    'build-leftovers': t('Build leftovers'),
  };
  return titles[id];
}
