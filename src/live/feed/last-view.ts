import type { Kind } from '../../model/api/objects';
import { SECOND } from '../../model/text/time';
import type { ClusterView } from '../cluster-view';
import { watchedKinds } from './compose';
import type { WatchedKind, Watches } from './watches';

/** How long the view may stand, waiting for a list, before it counts as stale. */
const FRESH_FOR = 15 * SECOND;
/** A kind that stays refused this long while the server answers is truly gone. Discovery can take a minute. */
const GRACE = 75 * SECOND;

/** The last whole view. It stays on screen, clock included, until there is another. */
export class LastView {
  private readonly at = performance.now();
  private staleView: ClusterView | null = null;
  private lostAt: number | null = null;

  constructor(readonly view: ClusterView) {}

  get isOld(): boolean {
    return performance.now() - this.at > FRESH_FOR;
  }

  had(kind: Kind): boolean {
    return this.view.sources[kind].status === 'ready';
  }

  stale(reason: string): ClusterView {
    if (this.staleView?.stale?.reason !== reason) {
      this.staleView = {
        ...this.view,
        stale: { heardAt: Date.now() - (performance.now() - this.at), reason },
      };
    }
    return this.staleView;
  }

  /** A kind that this view had and the watches now lack, for as long as it may come back. */
  lostKind(watches: Watches): WatchedKind | undefined {
    const lost = watchedKinds(watches).find(
      (kind) => this.had(kind) && !['ready', 'loading'].includes(watches.kinds[kind].state.status),
    );
    if (lost) this.lostAt ??= performance.now();
    return performance.now() - (this.lostAt ?? Infinity) > GRACE ? undefined : lost;
  }

  /** The grace counts only time in which the server answers. */
  restartGrace(): void {
    this.lostAt = null;
  }
}
