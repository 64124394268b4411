/** What is worth interrupting someone for, once each. Notifications and chats both tell this. */
import type { Assessment } from '../model/assessment/assessment';
import { isPoolFinished } from '../model/pools/finished';
import { carriesOn } from '../model/report/carries-on';
import type { Finding, PoolState, Verdict } from '../model/report/report';
import { MINUTE, SECOND } from '../model/text/time';
import {
  type Alarm,
  findingEvent,
  outageEvent,
  poolEvent,
  RECOVERED,
  resolvedEvent,
  verdictEvent,
  type WatchEvent,
} from './events';
import type { Outage } from './outage';

/** An error has cleared once it has been gone this long. */
const CALM = 30 * SECOND;
/** One that returns within this time is flapping, and must then stay away as long. */
const FLAPPING = 10 * MINUTE;
/** API servers restart in every update. */
const LONG_OUTAGE = 5 * MINUTE;
/** An error speaks for these. */
const TROUBLED: readonly PoolState[] = ['stalled', 'degraded', 'build-failed'];

export interface NewsItem {
  /** `paused`: the update is complete but for pools that are paused. `progress` is all that needs nobody. */
  kind: 'error' | 'cleared' | 'done' | 'paused' | 'progress' | 'outage' | 'recovered' | 'signed-out';
  /** The same for every watcher of the cluster. */
  key: string;
  event: WatchEvent;
  /** Set for an error. */
  finding?: Finding;
  /** Set for Done. */
  detail?: string;
}

/** One stall, from its first error until none that belongs to it is left. */
interface Trouble {
  /** The first was told. The others are what it became or spread to. */
  alarms: Alarm[];
  goneSince: number | null;
  calm: number;
  isCleared: boolean;
}

/** What has been told. It is plain JSON, so that a reload or a restart repeats nothing and misses nothing. */
export interface Told {
  troubles: Trouble[];
  states: [pool: string, state: PoolState][];
  verdict?: Verdict;
  ending?: string;
  outage?: boolean;
}

/** Pods come and go under the same trouble, and a whole pool can have several. */
const namesOf = ({ subjects }: Alarm): string[] =>
  subjects.filter(({ kind }) => kind === 'Node' || kind === 'MachineOSBuild').map(({ name }) => name);

const belongsTo = ({ alarms }: Trouble, error: Alarm): boolean =>
  alarms.some(
    (alarm) => carriesOn(alarm, error) || namesOf(alarm).some((name) => namesOf(error).includes(name)),
  );

const keyOf = ({ id, pools }: Alarm): string => [id, ...pools].join(' ');

function endingOf(assessment: Assessment): NewsItem | undefined {
  const { cluster, pools, verdict, headline } = assessment;
  const event = verdictEvent(assessment);
  const targets = pools.map(({ pool, layering }) => `${pool.targetConfig} ${layering?.image}`).sort();
  if (verdict === 'done')
    return {
      kind: 'done',
      key: `done ${cluster.version?.target} ${targets}`,
      event,
      detail: headline.detail,
    };
  const left = pools.filter((pool) => !isPoolFinished(pool));
  const waitsForResume =
    cluster.version?.completed &&
    cluster.version.requested === null &&
    left.every(({ pool }) => pool.paused) &&
    left.some(({ releaseDone }) => releaseDone === false);
  return waitsForResume ? { kind: 'paused', key: `paused ${cluster.version?.target}`, event } : undefined;
}

export class News {
  private outageTimer: ReturnType<typeof setTimeout> | undefined;

  /** `told` is kept up to date, and already counts an item when `tell` hears it. */
  constructor(
    private readonly tell: (item: NewsItem) => void,
    readonly told: Told = { troubles: [], states: [] },
  ) {}

  onAssessment(assessment: Assessment): void {
    const { told } = this;
    this.close();
    const news = [...this.troublesIn(assessment), ...this.progressIn(assessment)];
    if (told.outage) news.unshift({ kind: 'recovered', key: 'outage', event: RECOVERED });
    told.outage = false;
    const ending = endingOf(assessment);
    if (ending && ending.key !== told.ending) {
      told.ending = ending.key;
      news.push(ending);
    }
    for (const item of news) this.tell(item);
  }

  onOutage({ cause, signedOut }: Outage): void {
    const item = { key: 'outage', event: outageEvent(cause) };
    if (signedOut) this.tell({ kind: 'signed-out', ...item });
    if (this.told.outage) return;
    this.outageTimer ??= setTimeout(() => {
      this.told.outage = true;
      this.tell({ kind: 'outage', ...item });
    }, LONG_OUTAGE);
  }

  close(): void {
    clearTimeout(this.outageTimer);
    this.outageTimer = undefined;
  }

  private troublesIn({ now, findings, verdict }: Assessment): NewsItem[] {
    const { told } = this;
    const news: NewsItem[] = [];
    const goneFor = ({ goneSince }: Trouble): number => (goneSince === null ? -1 : Math.abs(now - goneSince));
    told.troubles = told.troubles.filter((trouble) => !trouble.isCleared || goneFor(trouble) < FLAPPING);
    const holding = new Set<Trouble>();
    for (const finding of findings.filter(({ severity }) => severity === 'error')) {
      const { id, severity, pools, subjects, title } = finding;
      let trouble = told.troubles.find((each) => belongsTo(each, finding));
      if (!trouble || trouble.isCleared) {
        told.troubles = told.troubles.filter((each) => each !== trouble);
        trouble = { alarms: [], goneSince: null, calm: trouble ? FLAPPING : CALM, isCleared: false };
        told.troubles.push(trouble);
        news.push({ kind: 'error', key: keyOf(finding), event: findingEvent(finding), finding });
      }
      const alarm = { id, severity, pools, subjects, title };
      const index = trouble.alarms.findIndex((each) => carriesOn(each, alarm));
      trouble.alarms[index < 0 ? trouble.alarms.length : index] = alarm;
      holding.add(trouble);
    }
    for (const trouble of told.troubles) {
      trouble.goneSince = holding.has(trouble) ? null : (trouble.goneSince ?? now);
      const [first] = trouble.alarms;
      if (!first || trouble.isCleared || (goneFor(trouble) < trouble.calm && verdict !== 'done')) continue;
      trouble.isCleared = true;
      news.push({ kind: 'cleared', key: keyOf(first), event: resolvedEvent(first) });
    }
    return news;
  }

  /** Counts would flood a chat, and a return from trouble to the state before it is no news. */
  private progressIn(assessment: Assessment): NewsItem[] {
    const { told } = this;
    const { pools, verdict } = assessment;
    const events: WatchEvent[] = [];
    const states = new Map(told.states);
    for (const pool of pools.filter(({ state }) => !TROUBLED.includes(state))) {
      if (pool.state !== (states.get(pool.name) ?? pool.state)) events.push(poolEvent(pool));
      states.set(pool.name, pool.state);
    }
    told.states = [...states].filter(([name]) => pools.some((pool) => pool.name === name));
    if (verdict !== 'needs-action' && verdict !== told.verdict && !endingOf(assessment))
      events.push(verdictEvent(assessment));
    told.verdict = verdict === 'needs-action' ? (told.verdict ?? 'not-done') : verdict;
    return events.map((event) => ({ kind: 'progress', key: event.text, event }));
  }
}
