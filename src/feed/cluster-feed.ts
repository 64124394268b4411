import { OPERATOR_NAME } from '../model/api/keys';
import { KINDS } from '../model/api/kinds';
import type { Kind } from '../model/api/objects';
import { assess } from '../model/assessment/assess';
import { toCluster } from '../model/cluster/to-cluster';
import type { Cluster } from '../model/cluster/types';
import { Memo } from '../model/basics/memoize';
import { SECOND } from '../model/text/time';
import { english, type Translate } from '../model/text/translate';
import { bearsOnVerdict, wantedConfigNames } from '../model/assessment/wanted-reads';
import { CarriedWaits, type SavedWaits } from './carried-waits';
import type { ClusterView, ViewState } from './cluster-view';
import { composeSnapshot, composeSources, type Readers } from './compose';
import { ConfigMetadata } from './config-metadata';
import { Details } from './details';
import { messageOf, statusCodeOf } from './errors';
import { LastView } from './last-view';
import { LEASES, PolledList, SOURCE_CONFIGS } from './polled-lists';
import { Poller } from './poller';
import type { Port } from './port';
import { type Probe, sendProbe } from './probe';
import { ServerClock, TICK } from './server-clock';
import { sleep } from './sleep';
import { LOADING, READY } from './source-state';
import type { ListListener } from './watched-list';
import { WATCHED_KINDS, Watches } from './watches';

const RETRY_INTERVAL = 3 * SECOND;
/** Lets the events of one change, which come on several watches, arrive together. */
const SETTLE = 100;
/** A watch that takes longer than this to catch up with a probe is dead, not slow. */
const LONGEST_LAG = 3 * SECOND;
const DETAILS_MAX_AGE = 8 * SECOND;

export interface Subscriber {
  /** `isComplete`: nothing that the view asks for is still on its way. */
  onChange(state: ViewState, isComplete: boolean): void;
  /** It shows no more than the verdict and the counts, so what cannot change them need not be watched. */
  verdictOnly?: boolean;
  /** It must hear of a restamp even while the port is idle, as in a hidden tab. */
  neverIdle?: boolean;
  /** The node that it shows, whose log is read however many others have failed. */
  node?: string;
}

export interface FeedOptions {
  /** Nothing is watched, and no finding waits to be seen lasting. */
  singleLook?: boolean;
  /** From `waits.save()` of an earlier feed. */
  waits?: SavedWaits;
}

/**
 * Turns watches and probes into one consistent view, while it has subscribers. While any part is missing
 * or behind it keeps the last whole view, so that no bar drops and no finding's wait runs out unseen.
 */
export class ClusterFeed {
  state: ViewState = LOADING;
  waits: CarriedWaits;
  /** Every watched kind is about to be listed again, so `state` may be behind the server. */
  isOutdated = false;
  private readonly singleLook: boolean;
  private readonly subscribers = new Set<Subscriber>();
  private readonly memo = new Memo();
  private readonly clock = new ServerClock();
  private readonly readers: Readers;
  private session = new AbortController();
  private poller: Poller | null = null;
  private batch: ReturnType<typeof setTimeout> | undefined;
  private t: Translate = english;
  private last: LastView | null = null;
  /** Why the data cannot be trusted until everything has been listed afresh. */
  private outage: string | null = null;
  private signedOut = false;
  /** When the last good probe was sent, and when a watch last spoke. */
  private probedAt: number | null = null;
  private heardAt = -Infinity;
  private isLagging = false;

  constructor(
    private readonly port: Port,
    { singleLook = false, waits }: FeedOptions = {},
  ) {
    this.singleLook = singleLook;
    this.waits = new CarriedWaits(waits);
    const listener: ListListener = {
      onState: () => this.update(),
      onEvent: (kind, name) => this.onEvent(kind, name),
      onLost: (reason) => {
        this.outage ??= reason;
        this.update();
        this.probeNow();
      },
    };
    this.readers = {
      watches: new Watches(port, listener, !singleLook),
      configs: new ConfigMetadata(port),
      sourceConfigs: new PolledList(port, SOURCE_CONFIGS),
      leases: new PolledList(port, LEASES),
      details: new Details(port, () => this.update()),
    };
  }

  subscribe(subscriber: Subscriber): () => void {
    if (this.subscribers.add(subscriber).size === 1) {
      const { signal } = (this.session = new AbortController());
      const rests = (): boolean =>
        Boolean(this.port.isIdle?.()) &&
        !this.isStale &&
        ![...this.subscribers].some(({ neverIdle }) => neverIdle);
      this.poller = new Poller(() => this.probe(signal), rests, signal);
    }
    this.update();
    this.probeNow();
    return () => {
      if (!this.subscribers.delete(subscriber) || this.subscribers.size > 0) return;
      this.session.abort();
      this.readers.watches.keep(() => false);
      clearTimeout(this.batch);
      // What was probed before the next subscriber came is too old to show as fresh.
      this.probedAt = null;
      this.batch = undefined;
      this.isLagging = false;
      this.waits.interrupt();
    };
  }

  probeNow(): void {
    this.poller?.runNow();
  }

  /** The next view rests on nothing that a watch has said, for a watch can fall silent unnoticed. */
  relist(): void {
    this.isOutdated = true;
    this.probeNow();
  }

  /** As `relist`, and no view is complete until the logs and the other lists have been read again too. */
  readAfresh(): void {
    this.readers.details.discard();
    this.relist();
  }

  setTranslator(t: Translate): void {
    if (t === this.t) return;
    this.t = t;
    this.update();
  }

  private get isStale(): boolean {
    return this.state.status === 'ready' && this.state.view.stale !== null;
  }

  /** Only a clock that runs can be carried forward to a change. Any other has to be read again. */
  private get awaitsClock(): boolean {
    return this.probedAt === null || (this.clock.pace !== 'running' && this.probedAt < this.heardAt);
  }

  private onEvent(kind: Kind, name: string): void {
    this.heardAt = performance.now();
    // A restamp sends no event, but these often come with one.
    if (kind === 'ClusterVersion' || (kind === 'ClusterOperator' && name === OPERATOR_NAME)) this.probeNow();
    this.batch ??= setTimeout(
      () => {
        this.batch = undefined;
        if (this.awaitsClock) this.probeNow();
        else this.update();
      },
      this.clock.pace === 'still' ? SETTLE : this.port.batchInterval,
    );
  }

  /** Resolves to the wait before the next probe. */
  private async probe(signal: AbortSignal): Promise<number> {
    const { watches, configs, sourceConfigs, leases, details } = this.readers;
    const { isOutdated } = this;
    try {
      const probe = await sendProbe(this.port, watches.listsOf('MachineConfigPool')[0], signal);
      const lagging = this.outage === null && !isOutdated && (await this.watchLags(probe, signal));
      const [answers] = await Promise.all([
        configs.readAgain(this.knownCluster(), signal),
        sourceConfigs.read(probe.date, signal),
        leases.read(probe.date, signal),
      ]);
      if (signal.aborted) return 0;
      if (this.clock.set(probe)) {
        this.readers.configs = new ConfigMetadata(this.port);
        this.waits = new CarriedWaits();
      }
      this.readers.configs.store(answers, this.knownCluster());
      if (lagging) this.showStale(this.t('The watch fell behind the API server.'));
      if (lagging || isOutdated || this.outage !== null) watches.relist();
      else watches.retry((kind) => Boolean(this.last?.kinds.includes(kind)));
      if (isOutdated) this.isOutdated = false;
      this.outage = null;
      this.signedOut = false;
      this.probedAt = probe.askedAt;
      details.expire(this.clock.pace === 'running' ? DETAILS_MAX_AGE : 0);
    } catch (error) {
      if (signal.aborted) return 0;
      this.outage = messageOf(error);
      this.signedOut = statusCodeOf(error) === 401;
      this.last?.restartGrace();
    }
    this.isLagging = false;
    this.update();
    if (this.isStale || this.state.status === 'failed') return RETRY_INTERVAL;
    return this.clock.pace === 'unknown' && this.outage === null ? TICK : this.port.probeInterval;
  }

  /** Gives the watches time to become as new as the probe. Nothing is published meanwhile, as it may be wrong. */
  private async watchLags(probe: Probe, signal: AbortSignal): Promise<boolean> {
    if (this.probedAt === null) return false;
    do {
      await sleep(SETTLE, signal);
      this.isLagging = !signal.aborted && probe.isAheadOfWatch();
    } while (this.isLagging && performance.now() - probe.answeredAt < LONGEST_LAG);
    return this.isLagging;
  }

  private knownCluster(): Cluster | undefined {
    return this.readers.watches.stateOf('MachineConfigPool') === READY
      ? toCluster(composeSnapshot(this.readers, this.memo), this.memo)
      : this.last?.view.assessment.cluster;
  }

  private isWanted(kind: Kind): boolean {
    return (
      [...this.subscribers].some(({ verdictOnly }) => !verdictOnly) ||
      this.readers.watches.listsOf(kind).length > 0 ||
      bearsOnVerdict(kind, this.last?.view.assessment)
    );
  }

  private loadingKinds(): Kind[] {
    return WATCHED_KINDS.filter(
      (kind) => this.readers.watches.stateOf(kind) === LOADING && this.isWanted(kind),
    );
  }

  private update(): void {
    if (this.subscribers.size === 0) return;
    const { watches, details } = this.readers;
    const { last, outage, t } = this;
    watches.keep((kind) => this.isWanted(kind));
    const pools = watches.stateOf('MachineConfigPool');
    if (!last && pools.status !== 'ready') return this.publish(pools);
    if (outage !== null)
      return last ? this.showStale(outage) : this.publish({ status: 'failed', message: outage });

    const lost = last?.lostKind();
    if (lost) {
      const state = watches.stateOf(lost);
      return this.showStale(
        state.status === 'failed'
          ? state.message
          : t('{{kind}} objects can no longer be read.', { kind: lost }),
      );
    }
    const view = pools === READY && !this.isLagging && !this.isOutdated && this.wholeView();
    if (view) {
      this.last = new LastView(view, watches);
      watches.keep((kind) => this.isWanted(kind));
      details.opened = [...this.subscribers].flatMap(({ node }) => node ?? []);
      void details.refresh(view.assessment, this.session.signal);
      const isComplete = this.loadingKinds().length === 0 && details.cover(view.assessment);
      this.waits.keep(view.assessment, isComplete);
      this.publish({ status: 'ready', view }, isComplete);
    } else if (!last) this.publish(LOADING);
    else if (last.isOld) this.showStale(t('Waiting for the API server’s lists.'));
  }

  private wholeView(): ClusterView | null {
    const { readers, memo, last } = this;
    const snapshot = composeSnapshot(readers, memo);
    const cluster = toCluster(snapshot, memo);
    const unread = readers.configs.unread(wantedConfigNames(cluster));
    if (unread.length > 0) void this.readConfigs(unread, this.session.signal);
    // The first bars do not wait for the large lists.
    const loading = this.loadingKinds().some((kind) => !KINDS[kind].large || last?.kinds.includes(kind));
    const now = this.awaitsClock ? null : this.clock.now();
    if (now === null || unread.length > 0 || loading) return null;

    const watched = !this.singleLook && this.clock.pace !== 'still';
    const firstSeen = watched ? this.waits.asOf(now) : undefined;
    const assessment = assess(cluster, now, { t: this.t, firstSeen });
    const buildApi = readers.watches.versionOf('MachineOSConfig');
    return { snapshot, assessment, sources: composeSources(readers), buildApi, stale: null, replay: false };
  }

  private async readConfigs(names: readonly string[], signal: AbortSignal): Promise<void> {
    const { configs } = this.readers;
    try {
      const answers = await configs.readNew(names, signal);
      if (answers.size === 0) return;
      configs.store(answers, this.knownCluster());
    } catch (error) {
      if (!signal.aborted) this.outage = messageOf(error);
    }
    this.update();
  }

  private showStale(reason: string): void {
    const view = this.last?.stale(reason, this.signedOut);
    this.waits.interrupt();
    if (view && (this.state.status !== 'ready' || this.state.view !== view))
      this.publish({ status: 'ready', view });
  }

  private publish(state: ViewState, isComplete = false): void {
    if (state === this.state) return;
    this.state = state;
    for (const subscriber of [...this.subscribers]) subscriber.onChange(state, isComplete);
  }
}
