/** Posts to a webhook. Its address is a credential, so no message here holds any part of it or of its replies. */
import { once } from 'node:events';
import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { loadCredentials } from '../kube/credentials';
import { SECOND } from '../model/text/time';

const ANSWER_LIMIT = 10 * SECOND;
const HEADERS = { 'content-type': 'application/json', 'user-agent': 'pool-progress' };

export interface PostFailure {
  problem: string;
  /** Another try may succeed. */
  isPassing: boolean;
  /** How long the receiver asked us to wait. */
  pause: number;
}

async function send(url: URL, body: string, signal: AbortSignal): Promise<IncomingMessage> {
  // With no user, this is only the way through the environment's proxy.
  const { agent } = await loadCredentials({ server: url, context: '', cluster: {}, user: {} });
  const request = url.protocol === 'http:' ? plainRequest : secureRequest;
  const sent = request(url, { method: 'POST', headers: HEADERS, agent }).end(body);
  try {
    return (await once(sent, 'response', { signal }))[0] as IncomingMessage;
  } finally {
    // A request that is cut off reports an error of its own.
    sent.on('error', () => undefined).destroy();
    agent.destroy();
  }
}

/** One try. Resolves to null if the receiver took the message. */
export async function post(url: URL, message: object, limit = ANSWER_LIMIT): Promise<PostFailure | null> {
  const signal = AbortSignal.timeout(limit);
  try {
    const { statusCode: status = 0, headers } = await send(url, JSON.stringify(message), signal);
    if (status < 300) return null;
    const isPassing = status >= 500 || status === 408 || status === 429;
    return { problem: `HTTP ${status}`, isPassing, pause: Number(headers['retry-after']) * SECOND || 0 };
  } catch (error) {
    const { code = 'no connection' } = error as NodeJS.ErrnoException;
    return { problem: signal.aborted ? 'no answer' : code, isPassing: true, pause: 0 };
  }
}
