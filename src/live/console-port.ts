import { consoleFetch, consoleFetchJSON, consoleFetchText } from '@openshift-console/dynamic-plugin-sdk';
import type { Port, ReadOptions, WatchOptions } from '../feed/port';
import { parseTime, MINUTE, SECOND } from '../model/text/time';
import { nextTask } from './in-slices';
import { proxyUrl } from './proxy';

const requestOf = ({ accept = 'application/json', timeout = MINUTE }: ReadOptions): RequestInit => ({
  headers: { Accept: accept },
  cache: 'no-store',
  // The SDK's own time-out ends at the headers and leaves the request open.
  signal: AbortSignal.timeout(timeout + SECOND),
});

/**
 * A socket of our own, to the address that the SDK's watches use. Theirs keep every object whole and twice
 * over, and hide whether they are connected. It carries no impersonation, but opens only on a list that did.
 */
function watch(path: string, { onOpen, onEvent, signal }: WatchOptions): Promise<void> {
  const socket = new WebSocket(window.location.origin.replace(/^http/, 'ws') + proxyUrl(path));
  const close = (): void => socket.close();
  signal.addEventListener('abort', close);
  return new Promise<void>((resolve, reject) => {
    socket.onclose = () => reject(new Error('The connection to the API server was lost.'));
    socket.onopen = () => {
      // The console's proxy sends no close frame, so an end and a break look alike. The next socket tells.
      socket.onclose = () => resolve();
      onOpen();
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      try {
        onEvent(data);
      } catch (error) {
        reject(error as Error);
      }
    };
  }).finally(() => {
    signal.removeEventListener('abort', close);
    close();
  });
}

/** The API server through the console's proxy. Before 4.21 only the SDK's buffering calls send impersonation headers. */
export const consolePort: Port = {
  async json(path, options) {
    // Starting one of the console's requests takes over a millisecond, and a probe starts one for each pool.
    await nextTask();
    return consoleFetchJSON(proxyUrl(path), 'GET', requestOf(options), options.timeout);
  },
  async text(path, { timeout }) {
    const reply: unknown = await consoleFetchText(proxyUrl(path), {}, timeout);
    return typeof reply === 'string' ? reply : '';
  },
  async dated(path, options) {
    const response = await consoleFetch(proxyUrl(path), requestOf(options), options.timeout);
    return { body: await response.json(), date: parseTime(response.headers.get('Date')) };
  },
  watch,
  probeInterval: 10 * SECOND,
  probeTimeout: 5 * SECOND,
  batchInterval: 400,
  isIdle: () => document.hidden,
};
