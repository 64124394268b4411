import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom-v5-compat';
import { useTranslate } from '../live/useTranslate';
import type { KubeObject } from '../model/api/objects';
import { BuildDetails } from '../views/builds/BuildDetails';
import { ClusterPage } from '../views/shell/ClusterPage';

export function BuildPage(): ReactElement {
  const t = useTranslate();
  const { name = '' } = useParams();
  return (
    <ClusterPage title={t('Build {{name}}', { name })} section="builds">
      {(view) => <BuildDetails name={name} view={view} />}
    </ClusterPage>
  );
}

export function BuildTab({ obj }: { obj?: Partial<KubeObject> }): ReactElement | null {
  const name = obj?.metadata?.name;
  return name ? <ClusterPage>{(view) => <BuildDetails name={name} view={view} />}</ClusterPage> : null;
}
