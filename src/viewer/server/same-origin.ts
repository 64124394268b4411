import type { IncomingMessage } from 'node:http';
import { Refusal } from './http';

// Any port, because a tunnel such as `ssh -L` may change it.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/**
 * Keeps other web sites out, since the server may act with the user's cluster credentials.
 * The Host test stops DNS rebinding; the others stop requests and sockets that another page starts.
 */
export function requireSameOrigin({ headers, method }: IncomingMessage): void {
  const { host = '', origin } = headers;
  if (!LOOPBACK_HOST.test(host)) throw new Refusal(403, 'The viewer answers only as 127.0.0.1 or localhost.');
  const foreignOrigin = origin !== undefined && origin !== `http://${host}`;
  const foreignSite = ['cross-site', 'same-site'].includes(String(headers['sec-fetch-site']));
  const followsLink = method === 'GET' && headers['sec-fetch-dest'] === 'document';
  if (foreignOrigin || (foreignSite && !followsLink)) {
    throw new Refusal(403, 'The viewer answers only its own pages.');
  }
}
