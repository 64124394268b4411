import { HealthState, type SubsystemHealth } from '@openshift-console/dynamic-plugin-sdk';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom-v5-compat';
import { assessHealth, type HealthResults } from '../live/health';
import { consoleTranslator, useTranslate } from '../live/useTranslate';
import { isPoolFinished } from '../model/finished';
import { findingTitle } from '../views/findings/finding-title';
import { overviewPath } from '../views/paths';

export { healthWatches } from '../live/health';

export function poolHealth(results: HealthResults): SubsystemHealth {
  const t = consoleTranslator();
  const health = assessHealth(results, t);
  if (health === 'loading') return { state: HealthState.LOADING };
  if (health === 'unreadable' || health.pools.length === 0) return { state: HealthState.NOT_AVAILABLE };
  const [worst] = health.findings;
  if (worst && worst.severity !== 'info') {
    return {
      state: worst.severity === 'error' ? HealthState.ERROR : HealthState.WARNING,
      message: findingTitle(worst.id, t),
    };
  }
  const count = health.pools.filter((pool) => !isPoolFinished(pool)).length;
  if (count === 0) return { state: HealthState.OK };
  return {
    state: HealthState.PROGRESS,
    message: t('{{count}} pools in progress', { count, defaultValue_one: '{{count}} pool in progress' }),
  };
}

export function HealthPopup(results: HealthResults): ReactElement {
  const t = useTranslate();
  const health = assessHealth(results, t);
  const worst =
    typeof health === 'string' ? undefined : health.findings.find(({ severity }) => severity !== 'info');
  return (
    <div data-test="pool-health">
      <p>
        {worst?.summary ??
          (typeof health === 'string' ? t('The pools have not been read.') : t('No pool is stuck.'))}
      </p>
      <Link to={overviewPath}>{t('View pool progress')}</Link>
    </div>
  );
}
