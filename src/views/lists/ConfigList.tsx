import { type ReactElement, useMemo } from 'react';
import type { ClusterView } from '../../live/cluster-view';
import { useTranslate } from '../../live/useTranslate';
import { buildDuration } from '../../model/build-log/history';
import type { OSConfig } from '../../model/cluster/types';
import { formatDuration } from '../../model/text/time';
import type { Translate } from '../../model/text/translate';
import { EmptyNotice } from '../shell/EmptyNotice';
import { ImageName } from '../shell/ImageName';
import { ObjectLink } from '../shell/ObjectLink';
import { BuildStateLabel } from '../shell/StateLabel';
import { Unreadable } from '../shell/Unreadable';
import type { Column } from './list-query';
import { ListTable } from './ListTable';

const configColumns = (t: Translate): Column<OSConfig>[] => [
  { id: 'name', title: t('Name'), sortKey: ({ name }) => name },
  { id: 'pool', title: t('Pool'), sortKey: ({ pool }) => pool ?? '' },
  { id: 'build', title: t('Current build') },
  { id: 'state', title: t('State') },
  { id: 'duration', title: t('Duration') },
  { id: 'image', title: t('Current image') },
];

function ConfigRow({ osConfig, view }: { osConfig: OSConfig; view: ClusterView }): ReactElement {
  const t = useTranslate();
  const { name, pool, currentImage } = osConfig;
  const { builds, now } = view.assessment;
  const current = builds.find((build) => build.current && build.osConfig === osConfig);
  const duration = current ? buildDuration(current.build, now) : null;
  const none = <span className="pp-subtle">–</span>;
  return (
    <tr data-test={`config-${name}`} data-state={current?.build.state}>
      <td>
        <ObjectLink object={{ kind: 'MachineOSConfig', name }} />
      </td>
      <td>{pool && <ObjectLink object={{ kind: 'MachineConfigPool', name: pool }} />}</td>
      <td>{current ? <ObjectLink object={{ kind: 'MachineOSBuild', name: current.name }} /> : none}</td>
      <td>{current ? <BuildStateLabel state={current.build.state} compact /> : none}</td>
      <td className="pp-list__nowrap">{duration === null ? none : formatDuration(duration, t)}</td>
      <td className="pp-list__nowrap">
        <ImageName image={currentImage} />
      </td>
    </tr>
  );
}

export function ConfigList({ view }: { view: ClusterView }): ReactElement {
  const t = useTranslate();
  const columns = useMemo(() => configColumns(t), [t]);
  const { osConfigs } = view.assessment.cluster;
  if (!osConfigs) return <Unreadable kind="MachineOSConfig" state={view.sources.MachineOSConfig} />;
  if (osConfigs.length === 0) {
    return (
      <EmptyNotice why="empty" title={t('No MachineOSConfigs')}>
        {t(
          'Every pool runs the stock OS image. A MachineOSConfig makes the cluster build a custom one for a pool.',
        )}
      </EmptyNotice>
    );
  }
  return (
    <ListTable
      label={t('MachineOSConfigs')}
      items={osConfigs}
      columns={columns}
      defaultSort="name"
      row={(osConfig) => <ConfigRow key={osConfig.name} osConfig={osConfig} view={view} />}
    />
  );
}
