import { ClusterFeed, type FeedOptions, type Subscriber } from '../feed/cluster-feed';
import type { ClusterView, ViewState } from '../feed/cluster-view';
import { REFUSAL_GRACE } from '../feed/last-view';
import type { Port } from '../feed/port';
import type { Observation } from '../history/recording/observation';
import { UserError } from '../model/basics/user-error';
import { SECOND } from '../model/text/time';
import { type Outage, outageIn, type Refusals } from './outage';

/** Without a pulse for this long, the process was busy, stopped or asleep. */
const STALL = 3 * SECOND;
/** A hidden tab's timers run once a minute, while its sockets go on. */
const HIDDEN_STALL = 90 * SECOND;

/** A fresh view of the whole cluster. */
export interface Sighting<Seen extends Observation = ClusterView> {
  observation: Seen;
  /** Our own steady clock. */
  watched: number;
  /** The follower was not watching just before. */
  gap: boolean;
}

export interface Follower extends Partial<Subscriber> {
  /** Hears every change, and at each probe the same snapshot with a new time. */
  onSighting?(sighting: Sighting): void;
  /** Hears once of each outage, even one before the first sighting, and again if it turns out to be a lapsed login. */
  onOutage?(outage: Outage): void;
  /** It does not wait for the logs and lists that findings ask for, so that it misses no step while they are read. */
  eager?: boolean;
}

export interface SessionOptions extends FeedOptions {
  /** With these, following ends if the pools are refused from the start and stay so. A page shows that, and goes on. */
  refusals?: Refusals;
}

const hasAllLists = ({ sources }: ClusterView): boolean =>
  Object.values(sources).every(({ status }) => status !== 'loading');

/** One cluster, followed over time for as long as it has followers. */
export class Session {
  readonly feed: ClusterFeed;
  /** Each follower, and whether it has missed something since its last sighting. */
  private readonly gaps = new Map<Follower, boolean>();
  private pulse: ReturnType<typeof setInterval> | undefined;
  private heard: ViewState | undefined;
  private awake = { at: Infinity, hidden: false };

  constructor(
    private readonly port: Port,
    private readonly options: SessionOptions = {},
  ) {
    this.feed = new ClusterFeed(port, options);
  }

  /** Follows through any outage until `signal` aborts. Rejects if the follower throws, or for one of the `refusals`. */
  async follow(follower: Follower, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const { refusals } = this.options;
    let told: Outage | undefined;
    let refusal: ReturnType<typeof setTimeout> | undefined;
    let unsubscribe: (() => void) | undefined;

    const hear = (state: ViewState, isComplete: boolean, fail: (error: Error) => void): void => {
      // Once for each view, so that a follower that is slow with it keeps it from no other.
      if (state !== this.heard) this.noticeStall();
      this.heard = state;
      follower.onChange?.(state, isComplete);
      const outage = outageIn(state, refusals);
      if (refusals && outage?.refused)
        refusal ??= setTimeout(() => fail(new UserError(outage.cause)), REFUSAL_GRACE);
      else refusal = void clearTimeout(refusal);
      if (outage) {
        this.gaps.set(follower, true);
        if (told && (told.signedOut || !outage.signedOut)) return;
        told = outage;
        follower.onOutage?.(outage);
      } else if (state.status === 'ready' && !this.feed.isOutdated) {
        if (!isComplete && !(follower.eager && hasAllLists(state.view))) return;
        const gap = this.gaps.get(follower) ?? true;
        this.gaps.set(follower, false);
        told = undefined;
        follower.onSighting?.({ observation: state.view, watched: performance.now(), gap });
      }
    };

    this.pulse ??= setInterval(() => this.noticeStall(), SECOND);
    this.gaps.set(follower, true);
    await new Promise((resolve, reject) => {
      signal.addEventListener('abort', resolve);
      unsubscribe = this.feed.subscribe({
        ...follower,
        onChange(state, isComplete) {
          try {
            if (!signal.aborted) hear(state, isComplete, reject);
          } catch (error) {
            reject(error as Error);
          }
        },
      });
    }).finally(() => {
      clearTimeout(refusal);
      unsubscribe?.();
      this.leave(follower);
    });
  }

  private leave(follower: Follower): void {
    this.gaps.delete(follower);
    if (this.gaps.size > 0) return;
    clearInterval(this.pulse);
    this.pulse = undefined;
    this.awake.at = Infinity;
  }

  /** What queued up during a stall would be timed at its end, as if it had been watched. The wall clock runs on in sleep. */
  private noticeStall(): void {
    const before = this.awake;
    this.awake = { at: Date.now(), hidden: this.port.isIdle?.() ?? false };
    if (this.awake.at - before.at <= (before.hidden || this.awake.hidden ? HIDDEN_STALL : STALL)) return;
    // A machine so slow that each read stalls it must still get to see one.
    if ([...this.gaps.values()].every(Boolean)) return;
    for (const follower of this.gaps.keys()) this.gaps.set(follower, true);
    this.feed.relist();
  }
}
