import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom-v5-compat';
import { useTranslate } from '../live/useTranslate';
import type { KubeObject } from '../model/api/objects';
import { PoolDetails } from '../views/pools/PoolDetails';
import { ClusterPage } from '../views/shell/ClusterPage';

export function PoolPage(): ReactElement {
  const t = useTranslate();
  const { name = '' } = useParams();
  return (
    <ClusterPage title={t('Pool {{pool}}', { pool: name })} section="pools">
      {(view) => <PoolDetails name={name} view={view} />}
    </ClusterPage>
  );
}

export function PoolTab({ obj }: { obj?: Partial<KubeObject> }): ReactElement | null {
  const name = obj?.metadata?.name;
  return name ? <ClusterPage>{(view) => <PoolDetails name={name} view={view} />}</ClusterPage> : null;
}
