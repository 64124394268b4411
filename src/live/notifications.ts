/** Browser notifications. With consent they follow the live cluster until the tab closes, whatever page it shows. */
import { useSyncExternalStore } from 'use-sync-external-store/shim';
import { News, type NewsItem, type Told } from '../watch/news';
import type { Follower } from '../watch/session';
import { TOLD } from './notified-key';
import { pageSession } from './page-feed';
import { showsSavedFiles } from './saved-files';
import { consoleTranslator } from './useTranslate';

/** The browser's permission covers the whole console, so it is not consent to ours. */
const CONSENT = 'pool-progress-notifications';

export type NotificationState = 'on' | 'off' | 'blocked' | 'unsupported' | 'pointless';

const listeners = new Set<() => void>();
let following: AbortController | null = null;

function currentState(): NotificationState {
  if (showsSavedFiles()) return 'pointless';
  if (typeof Notification === 'undefined' || !window.isSecureContext) return 'unsupported';
  if (Notification.permission === 'denied') return 'blocked';
  return Notification.permission === 'granted' && localStorage.getItem(CONSENT) ? 'on' : 'off';
}

/** Null for what does not need the user. */
function wordsFor({ kind, finding, event, detail }: NewsItem): [title: string, body?: string] | null {
  const t = consoleTranslator();
  if (finding) return [t('Needs action: {{problem}}', { problem: finding.title }), finding.summary];
  if (kind === 'done') return [event.text, detail];
  if (kind === 'paused') return [t('The update is complete, except for paused pools'), event.text];
  if (kind === 'outage') return [t('The cluster has not answered for 5 minutes'), event.text];
  if (kind !== 'signed-out') return null;
  return [
    t('Sign in again'),
    t('Your login has expired, so you are not told about the update until you do.'),
  ];
}

function show(item: NewsItem): void {
  const [title, body] = wordsFor(item) ?? [];
  // What holds at the start is on the page already.
  if (title === undefined || !sessionStorage.getItem(TOLD)) return;
  // With a tag, several tabs show one notification between them.
  const notification = new Notification(title, {
    body,
    tag: item.key,
    requireInteraction: item.kind !== 'done',
  });
  notification.onclick = () => {
    window.focus();
    notification.close();
  };
}

function follow(): AbortController {
  const saved = sessionStorage.getItem(TOLD);
  const news = new News(show, saved ? (JSON.parse(saved) as Told) : undefined);
  const follower: Follower = {
    verdictOnly: true,
    neverIdle: true,
    onOutage: (outage) => news.onOutage(outage),
    onSighting({ observation }) {
      news.onAssessment(observation.assessment);
      sessionStorage.setItem(TOLD, JSON.stringify(news.told));
    },
  };
  const stop = new AbortController();
  // On a phone it ends at the first notification, which only a service worker may show.
  void pageSession
    .follow(follower, stop.signal)
    .catch(console.warn)
    .finally(() => news.close());
  return stop;
}

/** Starts or stops, as the user last chose in any tab. */
export function applyConsent(): void {
  if (currentState() === 'on') following ??= follow();
  else {
    following?.abort();
    following = null;
    sessionStorage.removeItem(TOLD);
  }
  for (const listener of listeners) listener();
}
window.addEventListener('storage', applyConsent);
// The permission may have been changed in the browser's settings meanwhile.
window.addEventListener('focus', applyConsent);
document.addEventListener('visibilitychange', applyConsent);

/** Call it from a click: browsers ask for the permission only then. */
export async function setNotifications(on: boolean): Promise<void> {
  if (on && (await Notification.requestPermission()) === 'granted') localStorage.setItem(CONSENT, 'on');
  else localStorage.removeItem(CONSENT);
  applyConsent();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useNotificationState = (): NotificationState => useSyncExternalStore(subscribe, currentState);
