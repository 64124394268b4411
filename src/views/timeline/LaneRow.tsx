import type { CSSProperties, ReactElement } from 'react';
import { Link } from 'react-router-dom-v5-compat';
import { useTranslate } from '../../live/useTranslate';
import { stateLabel } from '../../model/text/state-label';
import { placeOf } from '../../model/timeline/axis';
import { describeSpan, laneName } from '../../model/timeline/labels';
import { describeTimeInState, type Lane, markAt, type Period, spansOf } from '../../model/timeline/lane';
import { type Look, lookOf, LOOKS } from '../../model/timeline/looks';
import { buildPath, poolPath } from '../paths';

export const ROW_HEIGHT = 28;
/** A screen reader gets the latest of a long history. */
const MOST_SPANS_READ = 12;

export const placed = ({ from, to }: Period, period: Period): CSSProperties => ({
  left: `${placeOf(from, period)}%`,
  width: `${placeOf(to, period) - placeOf(from, period)}%`,
});

export const spanClass = (look: Look, seeded = false): string =>
  `pp-span pp-span--${LOOKS[look].tone}${seeded ? ' pp-span--seeded' : ''}`;

interface LaneRowProps {
  lane: Lane;
  /** Among all the lanes, shown or not. */
  position: number;
  gaps: readonly Period[];
  period: Period;
  now: number;
}

export function LaneRow({ lane, position, gaps, period, now }: LaneRowProps): ReactElement {
  const t = useTranslate();
  const { kind } = lane;
  const name = laneName(lane, t);
  const state = markAt(lane, now)?.state;
  const spans = spansOf(lane, gaps, period).map((span) => ({ ...span, text: describeSpan(span, t) }));
  const path =
    state && { version: null, node: null, pool: poolPath(lane.name), build: buildPath(lane.name) }[kind];
  const history = spans.slice(-MOST_SPANS_READ).map(({ text }) => text);
  return (
    <div
      role="row"
      aria-rowindex={position + 2}
      className={`pp-lane pp-lane--${kind}`}
      style={{ top: position * ROW_HEIGHT, height: ROW_HEIGHT }}
      data-test={`lane-${kind}-${lane.name}`}
      data-state={state ?? undefined}
    >
      <div role="rowheader" className="pp-lane__name" title={name}>
        {path ? <Link to={path}>{name}</Link> : name}
      </div>
      <div role="cell" className="pp-lane__state">
        {state ? stateLabel(state, t) : '–'}{' '}
        <span className="pp-subtle">{describeTimeInState(lane, now, t)}</span>
      </div>
      <div role="cell">
        <div
          role="img"
          className="pp-lane__track"
          aria-label={history.join('; ') || t('Nothing in this period')}
        >
          {spans.map((span, index) => (
            <span
              key={index}
              className={spanClass(lookOf(span.state), span.seeded)}
              style={{ ...placed(span, period), background: LOOKS[lookOf(span.state)].pattern }}
              title={span.text}
              data-span={span.state}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
