import type { Subscriber } from '../feed/cluster-feed';
import { SECOND } from '../model/text/time';
import { Session } from '../watch/session';
import { consolePort } from './console-port';

/** Long enough for the next page to take over the watches. */
const LINGER = 2 * SECOND;

// One for the whole plugin, so that the last view outlives a page and the console's remounts of our tab.
export const pageSession = new Session(consolePort);
export const pageFeed = pageSession.feed;

const probeIfVisible = (): void => {
  if (!document.hidden) pageFeed.probeNow();
};
window.addEventListener('focus', probeIfVisible);
window.addEventListener('online', probeIfVisible);
document.addEventListener('visibilitychange', probeIfVisible);

export function followCluster(subscriber: Subscriber): () => void {
  let phase: 'starting' | 'following' | 'left' = 'starting';
  const onChange: Subscriber['onChange'] = (...news) => {
    if (phase === 'starting') subscriber.onChange(...news);
    // Judging a large cluster and drawing it each get a task of their own.
    else setTimeout(() => phase === 'left' || subscriber.onChange(...news));
  };
  const following = new AbortController();
  void pageSession.follow({ ...subscriber, onChange }, following.signal);
  phase = 'following';
  return () => {
    phase = 'left';
    setTimeout(() => following.abort(), LINGER);
  };
}
