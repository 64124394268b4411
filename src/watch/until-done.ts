import type { ClusterView } from '../feed/cluster-view';
import type { Assessment } from '../model/assessment/assessment';
import { UserError } from '../model/basics/user-error';
import { formatDuration, MINUTE, SECOND } from '../model/text/time';
import { english } from '../model/text/translate';
import { osConfigLags } from '../model/verdict/verdict';
import { changesBetween, type Ending, outageEvent, RECOVERED, type WatchEvent } from './events';
import type { News } from './news';
import type { Outage } from './outage';
import type { Session, Sighting } from './session';

/** Controllers take seconds to act on a new MachineConfig, and longer on an edited MachineOSConfig. */
const holdFor = ({ cluster }: Assessment): number => (osConfigLags(cluster) ? MINUTE : 15 * SECOND);
/** How long past its deadline a wait may take for its last read. */
const LAST_READ = 30 * SECOND;

/** Turns the cluster's assessment into the one that was asked for. */
export type Judge = (assessment: Assessment) => Assessment;

export interface WaitListener {
  /** `last` is the latest assessment. */
  onEvent(event: WatchEvent, last?: Assessment): void;
  news?: News;
}

interface WaitOptions extends WaitListener {
  duration: number;
  judge: Judge;
  failFast: boolean;
  /** Ends the wait as `stopped`. Its reason says by what. */
  signal: AbortSignal;
}

export interface Outcome {
  /** The last that the cluster gave. */
  view: ClusterView;
  done: boolean;
  /** The text of the `end` event. */
  text: string;
  /** The cluster has not answered since that view. */
  isStale: boolean;
}

export const stoppedText = (reason: unknown, last?: Assessment): string =>
  `Stopped by ${reason} before the wait was over. ${last?.headline.title ?? ''}`.trim();

/**
 * Blocks until Done has held and a fresh read of every kind agrees, or `duration` has passed. A wait too short
 * for the hold passes if it was Done throughout. With no pools at all, it does not wait. Rejects if the cluster
 * was never read. However it ends, the last event is `end`.
 */
export async function waitUntilDone(session: Session, options: WaitOptions): Promise<Outcome> {
  const { duration, judge, failFast, signal, onEvent, news } = options;
  const startedAt = performance.now();
  const since = (time: number): string => formatDuration(performance.now() - time, english);
  const stop = new AbortController();
  let view: ClusterView | undefined;
  let last: Assessment | undefined;
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let outage: { since: number; cause: string } | undefined;
  let doneSince: number | undefined;
  let ending = { done: false, text: '' };
  let doneThroughout = true;
  let isConfirming = false;
  let isOverdue = false;

  function end(outcome: Ending, text: string): void {
    if (stop.signal.aborted) return;
    ending = { done: outcome === 'done', text };
    stop.abort();
    onEvent({ type: 'end', outcome, text }, last);
  }

  function confirm(): void {
    if (!isConfirming) session.feed.readAfresh();
    isConfirming = true;
  }

  /** Set only once the cluster has answered or failed, so that even the shortest wait has an answer. */
  function setDeadline(): void {
    deadline ??= setTimeout(onDeadline, Math.max(0, startedAt + duration - performance.now()));
  }

  function onSighting({ observation }: Sighting): void {
    const assessment = judge(observation.assessment);
    const { verdict, headline, pools } = assessment;
    news?.onAssessment(assessment);
    if (outage) onEvent(RECOVERED, assessment);
    for (const event of changesBetween(last, assessment)) onEvent(event, assessment);
    view = observation;
    last = assessment;
    outage = undefined;
    setDeadline();

    if (pools.length === 0) end('failed', headline.title);
    else if (failFast && verdict === 'needs-action') end('error', `Stopped at an error. ${headline.title}`);
    else if (verdict !== 'done') {
      doneSince = undefined;
      isConfirming = false;
      // A server that is starting may refuse the ClusterVersion at first, which shows no work.
      doneThroughout &&= !assessment.cluster.version && verdict === 'unknown';
      if (isOverdue) giveUp();
    } else if (isConfirming) end('done', headline.title);
    else if (doneSince === undefined) {
      doneSince = performance.now();
      const hold = formatDuration(holdFor(assessment), english);
      onEvent({ type: 'note', text: `Making sure that this holds for ${hold}.` }, last);
    } else if (performance.now() - doneSince >= holdFor(assessment)) confirm();
  }

  function onOutage(latest: Outage): void {
    outage = { since: outage?.since ?? performance.now(), cause: latest.cause };
    doneSince = undefined;
    news?.onOutage(latest);
    onEvent(outageEvent(latest.cause), last);
    setDeadline();
  }

  function onDeadline(): void {
    if (doneThroughout && doneSince !== undefined) confirm();
    if (!isConfirming) return giveUp();
    isOverdue = true;
    deadline = setTimeout(giveUp, LAST_READ);
  }

  function giveUp(): void {
    if (!last) return end('failed', 'Gave up waiting. The cluster never answered.');
    let reason = last.headline.title;
    if (outage) reason = `The cluster has not answered for ${since(outage.since)}, so the report is stale.`;
    else if (isConfirming) reason = 'The cluster could not be read afresh to confirm Done.';
    else if (doneSince !== undefined) reason = `Done has held for only ${since(doneSince)}.`;
    end('timeout', `Gave up waiting. ${reason}`);
  }

  const onStopped = (): void => end('stopped', stoppedText(signal.reason, last));
  signal.addEventListener('abort', onStopped);
  if (signal.aborted) onStopped();
  try {
    await session.follow({ onSighting, onOutage }, stop.signal);
  } catch (error) {
    end('failed', `Cannot wait: ${(error as Error).message}`);
    throw error;
  } finally {
    clearTimeout(deadline);
    news?.close();
  }
  if (!view) throw new UserError(outage?.cause ?? 'stopped before the cluster had been read.');
  return { view, ...ending, isStale: outage !== undefined };
}
