import { useEffect } from 'react';
import { messageOf } from '../../feed/errors';
import { SECOND } from '../../model/text/time';
import type { Sighting } from '../../watch/session';
import { pageSession } from '../page-feed';
import { publish } from './store';

/** Long enough for the next page's code to load, so that a click between pages is no gap. */
const LINGER = 5 * SECOND;

let pages = 0;
let recording: AbortController;

function onSighting(sighting: Sighting): void {
  import('./page-history')
    .then(({ pageHistory }) => pageHistory.add(sighting))
    .catch((error: unknown) => publish({ unrecorded: messageOf(error) }));
}

/** Records into the history for as long as any page of the plugin is open. */
export function useRecorder(): void {
  useEffect(() => {
    if (++pages === 1) {
      recording = new AbortController();
      void pageSession.follow({ onSighting, eager: true }, recording.signal);
    }
    return () => void setTimeout(() => --pages === 0 && recording.abort(), LINGER);
  }, []);
}
