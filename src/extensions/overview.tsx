import type { ReactElement } from 'react';
import type { ClusterView } from '../live/cluster-view';
import { useTranslate } from '../live/useTranslate';
import { Overview } from '../views/pools/Overview';
import { ClusterPage } from '../views/shell/ClusterPage';

const overview = (view: ClusterView): ReactElement => <Overview view={view} />;

export function OverviewPage(): ReactElement {
  const t = useTranslate();
  return (
    <ClusterPage title={t('Pool progress')} section="pools">
      {overview}
    </ClusterPage>
  );
}

export const OverviewTab = (): ReactElement => <ClusterPage section="pools">{overview}</ClusterPage>;
