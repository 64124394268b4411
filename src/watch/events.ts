/** What changed between two assessments. `--events` prints these, so add to them and take nothing away. */
import type { Assessment, PoolProgress } from '../model/assessment/assessment';
import { carriesOn } from '../model/report/carries-on';
import type { Finding, PoolState, Verdict } from '../model/report/report';

export type Ending = 'done' | 'error' | 'timeout' | 'failed' | 'stopped';

export type Alarm = Pick<Finding, 'id' | 'severity' | 'pools' | 'subjects' | 'title'>;

/** Only `text` holds prose. */
export type WatchEvent = { text: string } & (
  | { type: 'pool'; pool: string; state: PoolState; updated: number; total: number }
  | { type: 'verdict'; verdict: Verdict }
  | ({ type: 'finding' | 'resolved' } & Omit<Alarm, 'title'>)
  | { type: 'outage' | 'recovered' | 'note' }
  | { type: 'end'; outcome: Ending }
);

export const RECOVERED: WatchEvent = { type: 'recovered', text: 'The cluster answers again.' };

export const outageEvent = (cause: string): WatchEvent => ({
  type: 'outage',
  text: `No fresh data, trying again: ${cause}`,
});

export const findingEvent = ({ id, severity, pools, subjects, summary }: Finding): WatchEvent => ({
  type: 'finding',
  id,
  severity,
  pools,
  subjects,
  text: `${severity} ${id}: ${summary}`,
});

export const resolvedEvent = ({ id, severity, pools, subjects, title }: Alarm): WatchEvent => ({
  type: 'resolved',
  id,
  severity,
  pools,
  subjects,
  text: `resolved ${id}: ${title}`,
});

export const poolEvent = ({ name, state, updated, total }: PoolProgress): WatchEvent => ({
  type: 'pool',
  pool: name,
  state,
  updated,
  total,
  text: `${name}: ${state}, ${updated} of ${total} updated`,
});

export const verdictEvent = ({ verdict, headline }: Assessment): WatchEvent => ({
  type: 'verdict',
  verdict,
  text: headline.title,
});

const alarmsOf = ({ findings }: Assessment): Finding[] =>
  findings.filter(({ severity }) => severity !== 'info');

const statementsOf = (assessment: Assessment): WatchEvent[] => [
  ...assessment.pools.map(poolEvent),
  verdictEvent(assessment),
  ...alarmsOf(assessment).map(findingEvent),
];

// A finding's text says for how long, so it changes while the finding does not.
const keyOf = (event: WatchEvent): string =>
  JSON.stringify(event.type === 'finding' ? [event.id, event.severity, event.subjects] : event);

/** With nothing `before`, everything is a change. */
export function changesBetween(before: Assessment | undefined, after: Assessment): WatchEvent[] {
  if (!before) return statementsOf(after);
  const known = new Set(statementsOf(before).map(keyOf));
  const changes = statementsOf(after).filter((event) => !known.has(keyOf(event)));
  const gone = alarmsOf(before).filter((old) => !alarmsOf(after).some((alarm) => carriesOn(old, alarm)));
  return [
    ...changes.filter(({ type }) => type !== 'finding'),
    ...gone.map(resolvedEvent),
    ...changes.filter(({ type }) => type === 'finding'),
  ];
}
