import { memo, type ReactElement, useMemo } from 'react';
import { useTranslate } from '../../live/useTranslate';
import type { NodeProgress } from '../../model/assessment';
import { groupBy } from '../../model/collections';
import { isMoving } from '../../model/pools/node-phase';
import { PHASES } from '../../model/report';
import { stateLabel } from '../../model/text/state-label';
import type { Translate } from '../../model/text/translate';
import type { Column } from '../lists/list-query';
import { ChoiceFilter } from '../lists/ListFilters';
import { ListTable } from '../lists/ListTable';
import { ImageName } from '../shell/ImageName';
import { ObjectLink } from '../shell/ObjectLink';
import { shortName } from '../shell/short-names';
import { useListParams } from '../shell/useListParams';
import { TimeInPhase } from '../timeline/TimeInPhase';
import { PhaseName } from './PhaseName';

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

const hashOf = (config: string | null): string => shortName(config ?? '–').replace(/^rendered-.*-/, '');

const NodeRow = memo(function NodeRow({ progress }: { progress: NodeProgress }): ReactElement {
  const t = useTranslate();
  const { name, node, phase, release } = progress;
  const flags = [
    node.fault && (node.ready ? node.fault.type : t('Not ready')),
    node.cordoned && t('Cordoned'),
  ].filter(Boolean);
  return (
    <tr data-test={`node-${name}`} data-phase={phase}>
      <td>
        <ObjectLink object={{ kind: 'Node', name }} />
      </td>
      <td>
        <span className="pp-list__nowrap">
          <PhaseName phase={phase} /> <TimeInPhase node={name} />
        </span>{' '}
        {flags.length > 0 && <span className="pp-list__flag">{flags.join(', ')}</span>}
      </td>
      <td className="pp-list__nowrap">{release ?? <span className="pp-subtle">–</span>}</td>
      <td className="pp-list__nowrap">
        <div className="pp-mono" title={node.currentConfig ?? undefined}>
          {hashOf(node.currentConfig)}
        </div>
        {node.desiredConfig !== node.currentConfig && (
          <div className="pp-mono" title={node.desiredConfig ?? undefined}>
            → {hashOf(node.desiredConfig)}
          </div>
        )}
      </td>
      <td className="pp-list__nowrap">
        {node.currentImage ? (
          <ImageName image={node.currentImage} />
        ) : (
          <span className="pp-subtle">{t('Stock')}</span>
        )}
        {node.desiredImage !== node.currentImage && (
          <div>→ {node.desiredImage ? <ImageName image={node.desiredImage} /> : t('Stock')}</div>
        )}
      </td>
    </tr>
  );
});

export function NodeTable({ nodes }: { nodes: readonly NodeProgress[] }): ReactElement {
  const t = useTranslate();
  const [get] = useListParams();
  const columns = useMemo(() => nodeColumns(t), [t]);
  const byPhase = groupBy(nodes, ({ phase }) => phase);
  const chosen = PHASES.find((phase) => phase === get('phase'));
  const choices = PHASES.filter((phase) => byPhase.has(phase) || phase === chosen).map((phase) => ({
    value: phase,
    label: `${stateLabel(phase, t)} (${byPhase.get(phase)?.length ?? 0})`,
  }));
  return (
    <ListTable
      label={t('Nodes')}
      items={chosen ? (byPhase.get(chosen) ?? []) : nodes}
      columns={columns}
      defaultSort="phase"
      filters={
        <ChoiceFilter
          param="phase"
          label={t('Filter by phase')}
          choices={[{ value: '', label: t('All phases') }, ...choices]}
        />
      }
      row={(node) => <NodeRow key={node.name} progress={node} />}
    />
  );
}
