import { type ReactElement, useMemo } from 'react';
import type { ClusterView } from '../../live/cluster-view';
import { useTranslate } from '../../live/useTranslate';
import type { BuildProgress } from '../../model/assessment';
import { buildDuration } from '../../model/build-log/history';
import { unique } from '../../model/collections';
import { formatDuration } from '../../model/text/time';
import type { Translate } from '../../model/text/translate';
import { Ago } from '../shell/Ago';
import { EmptyNotice } from '../shell/EmptyNotice';
import { ImageName } from '../shell/ImageName';
import { ObjectLink } from '../shell/ObjectLink';
import { BuildStateLabel } from '../shell/StateLabel';
import { Unreadable } from '../shell/Unreadable';
import { useListParams } from '../shell/useListParams';
import type { Column } from './list-query';
import { ChoiceFilter } from './ListFilters';
import { ListTable } from './ListTable';

const buildColumns = (now: number, t: Translate): Column<BuildProgress>[] => [
  { id: 'name', title: t('Name'), sortKey: ({ name }) => name },
  { id: 'pool', title: t('Pool'), sortKey: ({ pool }) => pool ?? '' },
  { id: 'state', title: t('State'), sortKey: ({ build }) => build.state },
  { id: 'current', title: t('Standing'), sortKey: ({ current }) => Number(!current) },
  { id: 'created', title: t('Created'), sortKey: ({ build }) => -(build.createdAt ?? 0) },
  { id: 'duration', title: t('Duration'), sortKey: ({ build }) => buildDuration(build, now) ?? -1 },
  { id: 'image', title: t('Image') },
];

function BuildRow({ progress, view }: { progress: BuildProgress; view: ClusterView }): ReactElement {
  const t = useTranslate();
  const { name, pool, build, current, osConfig } = progress;
  const { now, cluster } = view.assessment;
  const duration = buildDuration(build, now);
  const past = osConfig ? t('Superseded') : cluster.osConfigs ? t('Orphaned') : t('Unknown');
  return (
    <tr data-test={`build-${name}`} data-state={build.state} data-current={current}>
      <td>
        <ObjectLink object={{ kind: 'MachineOSBuild', name }} />
      </td>
      <td>{pool && <ObjectLink object={{ kind: 'MachineConfigPool', name: pool }} />}</td>
      <td>
        <BuildStateLabel state={build.state} compact />
      </td>
      <td>{current ? t('Current') : <span className="pp-subtle">{past}</span>}</td>
      <td className="pp-list__nowrap">
        <Ago time={build.createdAt} now={now} />
      </td>
      <td className="pp-list__nowrap">
        {duration === null ? <span className="pp-subtle">–</span> : formatDuration(duration, t)}
      </td>
      <td className="pp-list__nowrap">
        <ImageName image={build.image} />
      </td>
    </tr>
  );
}

export function BuildList({ view }: { view: ClusterView }): ReactElement {
  const t = useTranslate();
  const [get] = useListParams();
  const { builds, now } = view.assessment;
  const columns = useMemo(() => buildColumns(now, t), [now, t]);
  if (view.sources.MachineOSBuild.status !== 'ready')
    return <Unreadable kind="MachineOSBuild" state={view.sources.MachineOSBuild} />;
  if (builds.length === 0) {
    return (
      <EmptyNotice why="empty" title={t('No MachineOSBuilds')}>
        {t('The operator creates a build for each config of a pool that has a MachineOSConfig.')}
      </EmptyNotice>
    );
  }
  const chosen = get('pool');
  const pools = unique([...builds.map(({ pool }) => pool), chosen || null]).sort();
  return (
    <ListTable
      label={t('MachineOSBuilds')}
      items={chosen ? builds.filter(({ pool }) => pool === chosen) : builds}
      columns={columns}
      defaultSort="created"
      filters={
        pools.length > 1 && (
          <ChoiceFilter
            param="pool"
            label={t('Filter by pool')}
            choices={[
              { value: '', label: t('All pools') },
              ...pools.map((pool) => ({ value: pool, label: pool })),
            ]}
          />
        )
      }
      row={(build) => <BuildRow key={build.name} progress={build} view={view} />}
    />
  );
}
