import { memo, type MouseEvent, type ReactElement } from 'react';
import { useTranslate } from '../../live/useTranslate';
import type { NodeProgress } from '../../model/assessment';
import { stateLabel } from '../../model/text/state-label';
import { phaseClass } from './PhaseName';

// One node's change then redraws a block, not the whole map.
const BLOCK = 50;

const Block = memo(
  function Block({ nodes }: { nodes: readonly NodeProgress[] }): ReactElement {
    const t = useTranslate();
    return (
      <span className="pp-heat-map__block">
        {nodes.map(({ name, phase }) => (
          <span
            key={name}
            className={`pp-heat-map__cell ${phaseClass(phase)}`}
            data-node={name}
            title={`${name}: ${stateLabel(phase, t)}`}
          />
        ))}
      </span>
    );
  },
  (before, after) =>
    before.nodes.length === after.nodes.length &&
    before.nodes.every(
      ({ name, phase }, at) => name === after.nodes[at]?.name && phase === after.nodes[at]?.phase,
    ),
);

/** One cell for each node. It is a picture: the table below holds the same for keyboards and screen readers. */
export function NodeHeatMap({
  nodes,
  onPick,
}: {
  nodes: readonly NodeProgress[];
  onPick: (name: string) => void;
}): ReactElement {
  const t = useTranslate();
  const pick = ({ target }: MouseEvent): void => {
    const name = (target as HTMLElement).dataset.node;
    if (name) onPick(name);
  };
  return (
    <div
      className="pp-heat-map"
      role="img"
      aria-label={t('The phase of each node, in order of name')}
      data-test="heat-map"
      onClick={pick}
    >
      {Array.from({ length: Math.ceil(nodes.length / BLOCK) }, (_, block) => (
        <Block key={block} nodes={nodes.slice(block * BLOCK, (block + 1) * BLOCK)} />
      ))}
    </div>
  );
}
