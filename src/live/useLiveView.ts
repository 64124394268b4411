import { useEffect, useLayoutEffect, useState } from 'react';
import type { ViewState } from './cluster-view';
import { ClusterFeed } from './feed/cluster-feed';
import { requests } from './feed/requests';
import { useWatches } from './feed/useWatches';
import { useTranslate } from './useTranslate';

// One for the whole plugin, so that the last view outlives a page and the console's remounts of our tab.
const feed = new ClusterFeed(requests);

export function useLiveView(): ViewState {
  const t = useTranslate();
  const [{ state, epoch }, setCurrent] = useState(feed.current);
  const watches = useWatches(epoch);
  useLayoutEffect(() => feed.subscribe(() => setCurrent(feed.current)), []);
  useEffect(() => feed.setWatches(watches, t), [watches, t]);
  return state;
}
