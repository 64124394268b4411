import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom-v5-compat';
import { useTranslate } from '../live/useTranslate';
import { ConfigEditor } from '../views/configs/ConfigEditor';
import { ClusterPage } from '../views/shell/ClusterPage';

export function CreateConfigPage(): ReactElement {
  const t = useTranslate();
  return (
    <ClusterPage title={t('Create MachineOSConfig')}>{(view) => <ConfigEditor view={view} />}</ClusterPage>
  );
}

export function EditConfigPage(): ReactElement {
  const t = useTranslate();
  const { name = '' } = useParams();
  return (
    <ClusterPage title={t('Edit MachineOSConfig {{name}}', { name })}>
      {(view) => <ConfigEditor name={name} view={view} />}
    </ClusterPage>
  );
}
