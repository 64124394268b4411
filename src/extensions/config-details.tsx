import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom-v5-compat';
import { useTranslate } from '../live/useTranslate';
import type { KubeObject } from '../model/api/objects';
import { ConfigDetails } from '../views/configs/ConfigDetails';
import { ClusterPage } from '../views/shell/ClusterPage';

export function ConfigPage(): ReactElement {
  const t = useTranslate();
  const { name = '' } = useParams();
  return (
    <ClusterPage title={t('MachineOSConfig {{name}}', { name })} section="configs">
      {(view) => <ConfigDetails name={name} view={view} />}
    </ClusterPage>
  );
}

export function ConfigTab({ obj }: { obj?: Partial<KubeObject> }): ReactElement | null {
  const name = obj?.metadata?.name;
  return name ? <ClusterPage>{(view) => <ConfigDetails name={name} view={view} />}</ClusterPage> : null;
}
