import { useEffect, useRef } from 'react';
import { useTimelineState } from '../../live/timeline/store';
import { useListParams } from '../shell/useListParams';

/** Opens the recording that `?recording=` names, and drops it from the address once the replay is left. */
export function useRecordingLink(open: (path: string) => void): void {
  const [get, set] = useListParams();
  const path = get('recording');
  const replayed = useTimelineState(({ replay }) => replay && (replay.path ?? ''));
  const latest = useRef({ open, set, replayed });
  latest.current = { open, set, replayed };
  useEffect(() => {
    if (path && path !== latest.current.replayed) latest.current.open(path);
  }, [path]);

  const before = useRef(replayed);
  useEffect(() => {
    if (path && before.current === path && replayed !== path) latest.current.set({ recording: '' });
    before.current = replayed;
  }, [path, replayed]);
}
