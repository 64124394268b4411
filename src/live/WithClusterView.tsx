import { memo, type ReactElement, type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import type { ViewState } from './cluster-view';
import { ClusterFeed } from './feed/cluster-feed';
import { requests } from './feed/requests';
import { useTimelineState } from './timeline/store';
import { useRecorder } from './timeline/useRecorder';
import { useTranslate } from './useTranslate';
import { useWatches } from './feed/useWatches';

// One for the whole plugin, so that the last view outlives a page and the console's remounts of our tab.
const feed = new ClusterFeed(requests);

/** A component of its own, so that a watch event runs the SDK's hooks once and draws the page once. */
const Watcher = memo(function Watcher({ epoch }: { epoch: number }): null {
  const t = useTranslate();
  const watches = useWatches(epoch);
  useEffect(() => feed.setWatches(watches, t), [watches, t]);
  return null;
});

/** What every page draws from: the open recording, else the live cluster, which is recorded either way. */
export function WithClusterView({ children }: { children: (state: ViewState) => ReactNode }): ReactElement {
  const [{ state: live, epoch }, setCurrent] = useState(feed.current);
  useLayoutEffect(() => feed.subscribe(() => setCurrent(feed.current)), []);
  useRecorder(live);
  const replayed = useTimelineState(({ replay }) => replay?.view);
  return (
    <>
      <Watcher epoch={epoch} />
      {children(replayed ? { status: 'ready', view: replayed } : live)}
    </>
  );
}
