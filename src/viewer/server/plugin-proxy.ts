import { once } from 'node:events';
import { get as getHttp, type IncomingMessage, type ServerResponse } from 'node:http';
import { get as getHttps } from 'node:https';
import { pipeline } from 'node:stream/promises';
import { Refusal } from './http';

/** A web server that serves dist/, such as the chart's nginx. */
export interface PluginServer {
  url: string;
  /** The PEM certificate to trust, and the name that it carries. */
  ca?: string | Buffer;
  servername?: string;
}

/** Relays one GET as the console's backend does: cookies stay behind, other headers pass both ways. */
export async function proxyPlugin(
  { url, ca, servername }: PluginServer,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const target = new URL(`${url.replace(/\/$/, '')}/${path}`);
  const headers = { ...request.headers, host: target.host };
  delete headers.cookie;
  const get = target.protocol === 'https:' ? getHttps : getHttp;
  const [reply] = (await once(get(target, { headers, ca, servername }), 'response').catch((error: Error) => {
    throw new Refusal(502, `${url} did not answer: ${error.message}`);
  })) as [IncomingMessage];
  response.writeHead(reply.statusCode ?? 502, reply.headers);
  await pipeline(reply, response);
}
