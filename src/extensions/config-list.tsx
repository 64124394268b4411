import type { ReactElement } from 'react';
import { useTranslate } from '../live/useTranslate';
import { ConfigList } from '../views/lists/ConfigList';
import { ClusterPage } from '../views/shell/ClusterPage';

export function ConfigListPage(): ReactElement {
  const t = useTranslate();
  return (
    <ClusterPage title={t('MachineOSConfigs')} section="configs">
      {(view) => <ConfigList view={view} />}
    </ClusterPage>
  );
}
