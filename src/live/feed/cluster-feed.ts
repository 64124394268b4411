import { assess } from '../../model/assess';
import type { FirstSeen } from '../../model/assessment';
import { toCluster } from '../../model/cluster/to-cluster';
import type { Cluster } from '../../model/cluster/types';
import { SECOND } from '../../model/text/time';
import { english, type Translate } from '../../model/text/translate';
import { targetConfigNames, wantedConfigNames } from '../../model/wanted';
import type { ClusterView, ViewState } from '../cluster-view';
import { composeSnapshot, composeSources, watchedKinds } from './compose';
import { ConfigMetadata } from './config-metadata';
import { type Details, detailsKey, readDetails } from './details';
import { Poller } from './poller';
import type { Requests } from './requests';
import { ServerClock, TICK } from './server-clock';
import { messageOf } from './source-state';
import { isBehind } from './watch-lag';
import type { WatchedKind, Watches } from './watches';

const PROBE_INTERVAL = 10 * SECOND;
const RETRY_INTERVAL = 3 * SECOND;
/** The SDK applies events every 500 ms: after this wait the watches are as new as the probe. */
const WATCH_BATCH = 600;
/** How long a view may be held back, waiting for a list, before it counts as stale. */
const FRESH_FOR = 15 * SECOND;
/** A kind that stays refused this long while the server answers is truly gone. Discovery can take a minute. */
const GRACE = 75 * SECOND;
/** The first bars do not wait for these. */
const LARGE: readonly WatchedKind[] = ['Node', 'MachineConfigNode'];

export interface FeedState {
  state: ViewState;
  epoch: number;
}

/**
 * Turns watches and probes into one consistent view. While any part is missing or behind,
 * it keeps the last whole view, clock included, so that no bar drops and no wait runs out unseen.
 */
export class ClusterFeed {
  current: FeedState = { state: { status: 'loading' }, epoch: 0 };
  private readonly listeners = new Set<() => void>();
  private readonly clock = new ServerClock();
  private readonly poller = new Poller(() => this.probe());
  private configs: ConfigMetadata;
  private watches: Watches | null = null;
  private t: Translate = english;
  private details: Details = {};
  private lastDetailsKey = '';
  private firstSeen: FirstSeen = new Map();
  private fresh: { view: ClusterView; at: number } | null = null;
  /** Why the server cannot be trusted at present. */
  private outage: string | null = null;
  private recoveredAt = -Infinity;
  private kindLostAt: number | null = null;
  private probes = 0;
  private timesBehind = 0;
  private readingConfigs = false;

  constructor(private readonly requests: Requests) {
    this.configs = new ConfigMetadata(requests);
  }

  subscribe(listener: () => void): () => void {
    if (this.listeners.add(listener).size === 1) {
      this.probes = 0;
      this.poller.start();
    }
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size > 0) return;
      this.poller.stop();
      this.watches = null;
      this.firstSeen = new Map();
    };
  }

  setWatches(watches: Watches, t: Translate): void {
    if (watches.epoch !== this.current.epoch) return;
    const [before, after] = [this.watches?.kinds, watches.kinds];
    [this.watches, this.t] = [watches, t];
    // A restamp sends no event, but these often come with one.
    const moved = (['ClusterVersion', 'ClusterOperator'] as const).some(
      (kind) => before?.[kind].items && before[kind].items !== after[kind].items,
    );
    if (moved) this.poller.runNow();
    this.update();
  }

  /** Resolves to the wait before the next probe. */
  private async probe(): Promise<number> {
    const first = this.probes === 0;
    const watchedBefore = this.watches?.kinds.MachineConfigPool.items;
    const cluster = this.watchedCluster() ?? this.fresh?.view.assessment.cluster;
    try {
      const askedAt = performance.now();
      const { date, pools } = await this.requests.probe();
      const reading = { date: date ?? Date.now(), askedAt, answeredAt: performance.now() };
      const answers = await this.configs.read(
        this.configs.dueAgain(cluster ? targetConfigNames(cluster) : []),
        this.justRestarted(),
      );
      if (!first) await new Promise((resolve) => setTimeout(resolve, WATCH_BATCH));

      this.timesBehind = isBehind(pools, watchedBefore, this.watches?.kinds.MachineConfigPool.items)
        ? this.timesBehind + 1
        : 0;
      if (this.timesBehind === 1 && this.outage === null) return RETRY_INTERVAL;
      if (this.clock.set(reading)) this.forget();
      this.probes++;
      const latest = this.watchedCluster() ?? cluster;
      if (latest) this.configs.store(answers, wantedConfigNames(latest));
      if (this.outage !== null) this.recoveredAt = performance.now();
      if (this.outage !== null || this.timesBehind > 1 || this.kindLostAt !== null) this.relist();
      this.outage = null;
      this.lastDetailsKey = '';
    } catch (error) {
      this.outage = messageOf(error);
    }
    this.update();
    if (this.outage !== null || this.kindLostAt !== null)
      return this.current.state.status === 'forbidden' ? PROBE_INTERVAL : RETRY_INTERVAL;
    return first ? TICK : PROBE_INTERVAL;
  }

  private justRestarted(): boolean {
    return this.outage !== null
      ? performance.now() - (this.fresh?.at ?? 0) < GRACE
      : performance.now() - this.recoveredAt < PROBE_INTERVAL;
  }

  /** The SDK would wait up to 15 s, and list each kind at another moment. */
  private relist(): void {
    if (this.fresh) this.markStale(this.outage ?? this.t('The watch fell behind the API server.'));
    this.watches = null;
    this.timesBehind = 0;
    this.publish(this.current.state, this.current.epoch + 1);
  }

  private forget(): void {
    this.configs = new ConfigMetadata(this.requests);
    this.firstSeen = new Map();
  }

  private watchedCluster(): Cluster | null {
    return this.watches?.kinds.MachineConfigPool.items
      ? toCluster(composeSnapshot(this.watches, this.configs, this.details))
      : null;
  }

  private update(): void {
    const { watches, fresh } = this;
    const pools = watches?.kinds.MachineConfigPool.state;
    if (!fresh && pools && pools.status !== 'ready') return this.publish(pools);
    if (this.outage !== null)
      return fresh ? this.markStale(this.outage) : this.publish({ status: 'failed', message: this.outage });

    const lost = watches && this.lostKind(watches);
    if (lost) return this.markStale(lost);
    if (pools && pools.status !== 'ready' && pools.status !== 'loading') {
      this.fresh = null;
      return this.publish(pools);
    }
    const view = watches && this.wholeView(watches);
    if (!view) return this.holdBack();

    this.fresh = { view, at: performance.now() };
    this.publish({ status: 'ready', view });
    void this.refreshDetails(view);
  }

  /** The cause, while a kind that the last view had cannot be read. */
  private lostKind(watches: Watches): string | null {
    const had = watchedKinds(watches).filter((kind) => this.fresh?.view.sources[kind].status === 'ready');
    const lost = had.find((kind) => !['ready', 'loading'].includes(watches.kinds[kind].state.status));
    if (!lost) {
      if (had.every((kind) => watches.kinds[kind].items)) this.kindLostAt = null;
      return null;
    }
    const { state } = watches.kinds[lost];
    if (this.kindLostAt === null) this.poller.runNow();
    this.kindLostAt ??= performance.now();
    if (performance.now() - Math.max(this.kindLostAt, this.recoveredAt) > GRACE) return null;
    return state.status === 'failed'
      ? state.message
      : this.t('{{kind}} objects can no longer be read.', { kind: lost });
  }

  private wholeView(watches: Watches): ClusterView | null {
    const awaited = watchedKinds(watches).filter(
      (kind) => !LARGE.includes(kind) || this.fresh?.view.sources[kind].status === 'ready',
    );
    const now = this.probes > 0 ? this.clock.now(performance.now()) : null;
    const snapshot = composeSnapshot(watches, this.configs, this.details);
    const cluster = toCluster(snapshot);
    const unread = this.configs.unread(wantedConfigNames(cluster));
    if (unread.length > 0) void this.readConfigs(unread);
    if (
      now === null ||
      unread.length > 0 ||
      awaited.some((kind) => watches.kinds[kind].state.status === 'loading')
    )
      return null;

    const assessment = assess(cluster, now, {
      t: this.t,
      firstSeen: this.clock.standsStill ? undefined : this.firstSeen,
    });
    this.firstSeen = assessment.firstSeen;
    const { state, version } = watches.kinds.MachineOSConfig;
    const buildApi = state.status === 'absent' ? null : version;
    return {
      snapshot,
      assessment,
      sources: composeSources(watches, this.configs),
      buildApi,
      stale: null,
      replay: false,
    };
  }

  private async readConfigs(names: readonly string[]): Promise<void> {
    if (this.readingConfigs) return;
    this.readingConfigs = true;
    try {
      const answers = await this.configs.read(names, false);
      const cluster = this.watchedCluster();
      if (cluster) this.configs.store(answers, wantedConfigNames(cluster));
    } catch (error) {
      this.outage = messageOf(error);
      this.poller.runNow();
    }
    this.readingConfigs = false;
    this.update();
  }

  private async refreshDetails({ assessment }: ClusterView): Promise<void> {
    const key = detailsKey(assessment);
    if (key === this.lastDetailsKey) return;
    this.lastDetailsKey = key;
    const before = this.details;
    const details = await readDetails(this.requests, assessment, before);
    if (key !== this.lastDetailsKey) return;
    this.details = details;
    if (details.logs !== before.logs || details.drainPods || before.drainPods) this.update();
  }

  private holdBack(): void {
    if (!this.fresh) this.publish({ status: 'loading' });
    else if (performance.now() - this.fresh.at > FRESH_FOR)
      this.markStale(this.t('Waiting for the API server’s lists.'));
  }

  private markStale(reason: string): void {
    const { fresh, current } = this;
    if (!fresh || (current.state.status === 'ready' && current.state.view.stale?.reason === reason)) return;
    // What held before the gap may not have held through it.
    this.firstSeen = new Map([...this.firstSeen].filter(([key]) => key.startsWith('drain/')));
    const heardAt = Date.now() - (performance.now() - fresh.at);
    this.publish({ status: 'ready', view: { ...fresh.view, stale: { heardAt, reason } } });
  }

  private publish(state: ViewState, epoch = this.current.epoch): void {
    if (state === this.current.state && epoch === this.current.epoch) return;
    this.current = { state, epoch };
    for (const listener of [...this.listeners]) listener();
  }
}
