import { memo, type ReactElement, type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import type { ViewState } from './cluster-view';
import { ClusterFeed } from './feed/cluster-feed';
import { requests } from './feed/requests';
import { useTimelineState } from './timeline/store';
import { useRecorder } from './timeline/useRecorder';
import { useTranslate } from './useTranslate';
import { type SmallKinds, useNodeWatches, useSmallWatches } from './feed/useWatches';

// One for the whole plugin, so that the last view outlives a page and the console's remounts of our tab.
const feed = new ClusterFeed(requests);

function NodeWatcher({ epoch, small }: { epoch: number; small: SmallKinds }): null {
  const t = useTranslate();
  const nodes = useNodeWatches(epoch);
  useEffect(() => feed.setWatches({ epoch, kinds: { ...small, ...nodes } }, t), [epoch, small, nodes, t]);
  return null;
}

/** The watches have components of their own, so that a node's event runs few of the SDK's hooks and draws the page once. */
const Watcher = memo(function Watcher({ epoch }: { epoch: number }): ReactElement {
  return <NodeWatcher epoch={epoch} small={useSmallWatches(epoch)} />;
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
