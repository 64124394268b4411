import { memo, type ReactElement, useMemo } from 'react';
import { useTranslate } from '../../live/useTranslate';
import type { NodeProgress, PoolProgress } from '../../model/assessment';
import { isMoving } from '../../model/pools/node-phase';
import { PHASES } from '../../model/report';
import { stateLabel } from '../../model/text/state-label';
import type { Translate } from '../../model/text/translate';
import type { Column } from '../lists/list-query';
import { ChoiceFilter } from '../lists/ListFilters';
import { ListTable } from '../lists/ListTable';
import { useListParams } from '../shell/useListParams';
import { NodeRow } from './NodeRow';

/** A node that is down outside its own update is a problem whatever its phase, so it follows the degraded ones. */
const problemRank = ({ phase, schedulable }: NodeProgress): number =>
  !schedulable && !isMoving(phase) && phase !== 'degraded' ? 0.5 : PHASES.indexOf(phase);

const nodeColumns = (t: Translate): Column<NodeProgress>[] => [
  { id: 'name', title: t('Name'), sortKey: ({ name }) => name },
  { id: 'phase', title: t('Phase'), sortKey: problemRank },
  { id: 'release', title: t('Release'), sortKey: ({ release }) => release ?? '' },
  { id: 'config', title: t('Config'), sortKey: ({ node }) => node.currentConfig ?? '' },
  { id: 'image', title: t('Image'), sortKey: ({ node }) => node.currentImage ?? '' },
];

export const NodeTable = memo(function NodeTable({
  nodes,
  phases,
}: Pick<PoolProgress, 'nodes' | 'phases'>): ReactElement {
  const t = useTranslate();
  const [get] = useListParams();
  const columns = useMemo(() => nodeColumns(t), [t]);
  const chosen = PHASES.find((phase) => phase === get('phase'));
  const choices = PHASES.filter((phase) => phases[phase] || phase === chosen).map((phase) => ({
    value: phase,
    label: `${stateLabel(phase, t)} (${phases[phase] ?? 0})`,
  }));
  return (
    <ListTable
      label={t('Nodes')}
      items={chosen ? nodes.filter(({ phase }) => phase === chosen) : nodes}
      columns={columns}
      defaultSort="phase"
      filters={
        <ChoiceFilter
          param="phase"
          label={t('Filter by phase')}
          choices={[{ value: '', label: t('All phases') }, ...choices]}
        />
      }
      row={(node) => <NodeRow key={node.name} progress={node} t={t} />}
    />
  );
});
