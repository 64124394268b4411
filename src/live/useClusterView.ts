import type { ViewState } from './cluster-view';
import { useLiveView } from './useLiveView';

/** What every page draws from. */
export function useClusterView(): ViewState {
  return useLiveView();
}
