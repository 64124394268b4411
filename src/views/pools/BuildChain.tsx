import type { ReactElement, ReactNode } from 'react';
import type { ClusterView } from '../../live/cluster-view';
import { useTranslate } from '../../live/useTranslate';
import type { Layering, PoolProgress } from '../../model/assessment';
import { BuildStage } from '../builds/BuildStage';
import { ImageName } from '../shell/ImageName';
import { ObjectLink } from '../shell/ObjectLink';
import { BuildStateLabel } from '../shell/StateLabel';

function ChainLink({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <li className="pp-chain__link">
      <div>
        <div className="pp-chain__label">{label}</div>
        {children}
      </div>
    </li>
  );
}

/** Rendered config → build → image → nodes. */
export function BuildChain({
  pool,
  layering,
  view,
}: {
  pool: PoolProgress;
  layering: Layering;
  view: ClusterView;
}): ReactElement {
  const t = useTranslate();
  const { build, image, nodesOnImage } = layering;
  const config = pool.pool.targetConfig;
  const notYet = (
    <span className="pp-subtle">{view.assessment.cluster.builds ? t('None yet') : t('Not readable')}</span>
  );
  return (
    <ol className="pp-chain" aria-label={t('Image chain of pool {{pool}}', { pool: pool.name })}>
      <ChainLink label={t('Rendered config')}>
        {config ? <ObjectLink object={{ kind: 'MachineConfig', name: config }} /> : notYet}
      </ChainLink>
      <ChainLink label={t('Build')}>
        {build ? (
          <div data-test={`build-${build.name}`} data-state={build.build.state}>
            <ObjectLink object={{ kind: 'MachineOSBuild', name: build.name }} />{' '}
            <BuildStateLabel state={build.build.state} compact />
            <div className="pp-chain__label">
              <BuildStage build={build} view={view} />
            </div>
          </div>
        ) : (
          notYet
        )}
      </ChainLink>
      <ChainLink label={t('Image')}>{image ? <ImageName image={image} /> : notYet}</ChainLink>
      <ChainLink label={t('Nodes on it')}>
        {t('{{updated}} of {{total}}', { updated: nodesOnImage ?? pool.updated, total: pool.total })}
      </ChainLink>
    </ol>
  );
}
