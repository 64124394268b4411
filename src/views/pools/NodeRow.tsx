import { memo, type ReactElement } from 'react';
import type { NodeProgress } from '../../model/assessment';
import { stateLabel } from '../../model/text/state-label';
import type { Translate } from '../../model/text/translate';
import { ObjectLink } from '../shell/ObjectLink';
import { shortImage, shortName } from '../shell/short-names';
import { TimeInPhase } from '../timeline/TimeInPhase';
import { phaseClass } from './PhaseName';

interface MoveProps {
  from: string | null;
  to: string | null;
  describe: (value: string | null) => string;
}

/** What a node runs, and on a second line what it is bound for. */
function MoveCell({ from, to, describe }: MoveProps): ReactElement {
  const values = from === to ? [from] : [from, to];
  return (
    <td className="pp-list__lines pp-mono" title={values.filter(Boolean).join('\n→ ') || undefined}>
      {values.map(describe).join('\n→ ')}
    </td>
  );
}

const hashOf = (config: string | null): string => shortName(config ?? '–').replace(/^rendered-.*-/, '');

/**
 * It has as few elements as can be: PatternFly's `> * + *` rules make the browser restyle
 * every element of the table whenever a row comes or goes.
 */
export const NodeRow = memo(function NodeRow({
  progress,
  t,
}: {
  progress: NodeProgress;
  t: Translate;
}): ReactElement {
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
      <td className="pp-list__nowrap">
        <span className={`pp-swatch ${phaseClass(phase)}`} />
        {stateLabel(phase, t)} <TimeInPhase node={name} t={t} />{' '}
        {flags.length > 0 && <span className="pp-list__flag">{flags.join(', ')}</span>}
      </td>
      <td className="pp-list__nowrap">{release ?? '–'}</td>
      <MoveCell from={node.currentConfig} to={node.desiredConfig} describe={hashOf} />
      <MoveCell
        from={node.currentImage}
        to={node.desiredImage}
        describe={(image) => (image ? shortImage(image) : t('Stock'))}
      />
    </tr>
  );
});
