import type { ReactElement } from 'react';
import { useTranslate } from '../live/useTranslate';
import { BuildList } from '../views/lists/BuildList';
import { ClusterPage } from '../views/shell/ClusterPage';

export function BuildListPage(): ReactElement {
  const t = useTranslate();
  return (
    <ClusterPage title={t('MachineOSBuilds')} section="builds">
      {(view) => <BuildList view={view} />}
    </ClusterPage>
  );
}
