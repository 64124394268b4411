import { useMemo } from 'react';
import type { ViewState } from './cluster-view';
import { useTimelineState } from './timeline/store';
import { useRecorder } from './timeline/useRecorder';
import { useLiveView } from './useLiveView';

/** What every page draws from: the open recording, else the live cluster, which is recorded either way. */
export function useClusterView(): ViewState {
  const live = useLiveView();
  useRecorder(live);
  const view = useTimelineState(({ replay }) => replay?.view);
  const replayed = useMemo((): ViewState | undefined => view && { status: 'ready', view }, [view]);
  return replayed ?? live;
}
