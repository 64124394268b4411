/** What the timeline shares with every page. It outlives them, and is all of the timeline that they load at once. */
import { useSyncExternalStoreWithSelector } from 'use-sync-external-store/shim/with-selector';
import type { Comparison } from '../../history/compare/compare';
import type { Recording } from '../../history/recording/recording';
import type { Timeline } from '../../history/timeline/timeline';
import type { ClusterView } from '../../feed/cluster-view';

export interface Replay {
  name: string;
  /** Where it came from, unless from a file. */
  path?: string;
  recording: Recording;
  /** The frame on screen. */
  index: number;
  view: ClusterView;
  /** As it stood at that frame. */
  timeline: Timeline;
  /** Why the frame last asked for cannot be shown. */
  problem: string | null;
  seek(index: number): void;
}

export interface TimelineState {
  /** What this browser has watched. Null until its history has loaded. It grows in place. */
  watched: Timeline | null;
  /** Why the history will not survive a reload. */
  unsaved: string | null;
  /** Why nothing is being added to it. */
  unrecorded: string | null;
  /** The cluster's clock is back before the end of that history. `timeline` is the history if that covers `now`, else this instant alone. */
  rewound: { now: number; timeline: Timeline } | null;
  replay: Replay | null;
  comparison: Comparison | null;
}

let state: TimelineState = {
  watched: null,
  unsaved: null,
  unrecorded: null,
  rewound: null,
  replay: null,
  comparison: null,
};
const listeners = new Set<() => void>();

export function publish(change: Partial<TimelineState>): void {
  state = { ...state, ...change };
  for (const listener of [...listeners]) listener();
}

export const closeReplay = (): void => publish({ replay: null });

/** The timeline that belongs with the view on screen. */
export const shownTimeline = ({ replay, rewound, watched }: TimelineState): Timeline | null =>
  replay?.timeline ?? rewound?.timeline ?? watched;

/** The same, with what a replay has still to come. */
export const drawnTimeline = (all: TimelineState): Timeline | null =>
  all.replay?.recording.timeline ?? shownTimeline(all);

/** The instant on screen. */
export const shownTime = (all: TimelineState): number | undefined =>
  all.rewound && !all.replay ? all.rewound.now : shownTimeline(all)?.observed?.to;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const current = (): TimelineState => state;

/** Renders again only when `select` gives another value. */
export const useTimelineState = <T>(select: (state: TimelineState) => T): T =>
  useSyncExternalStoreWithSelector(subscribe, current, null, select);
