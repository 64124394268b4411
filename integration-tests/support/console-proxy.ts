/**
 * Passes every request and socket to the API server as one user, as the console's proxy does
 * (pkg/proxy/proxy.go). Unlike the viewer's relay it refuses nothing, so it hides no fault of the plugin.
 */
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request as send } from 'node:https';
import { pipeline, type Readable } from 'node:stream';
import type { Backend } from '../../src/viewer/server/backend';
import { Refusal, refuseSocket } from '../../src/viewer/server/http';
import type { ApiServer, User } from './api-server';

/** So that the record can be searched. */
const UNCOMPRESSED = { 'accept-encoding': 'identity', 'sec-websocket-extensions': '' };

/** All that the browser was sent in answer to one request, or on one socket. */
export interface Exchange {
  url: string;
  received: string;
}

export function consoleProxy(api: ApiServer, user: User): Backend & { traffic: Exchange[] } {
  const traffic: Exchange[] = [];
  function record(url: URL, stream: Readable, head?: Buffer) {
    const exchange = {
      url: url.pathname + url.search,
      received: head?.toString() ?? '',
    };
    traffic.push(exchange);
    stream.on('data', (chunk) => (exchange.received += chunk));
  }

  const ca = readFileSync(api.caFile);
  const forward = ({ pathname, search }: URL, { method, headers }: IncomingMessage) =>
    send(api.url + pathname + search, {
      ca,
      method,
      headers: {
        ...headers,
        host: new URL(api.url).host,
        authorization: `Bearer ${api.tokens[user]}`,
        ...UNCOMPRESSED,
      },
    });
  const ignore = () => undefined;

  return {
    traffic,
    request(url, request, response) {
      const upstream = forward(url, request)
        .on('response', (reply) => {
          record(url, reply);
          pipeline(reply, response.writeHead(reply.statusCode!, reply.headers), ignore);
        })
        .on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
      request.pipe(upstream);
    },
    upgrade(url, request, page) {
      forward(url, request)
        .on('upgrade', (reply, server, head) => {
          const headers = Object.entries(reply.headers).map(([name, value]) => `${name}: ${value}\r\n`);
          page.write(`HTTP/1.1 101 Switching Protocols\r\n${headers.join('')}\r\n`);
          page.write(head);
          record(url, server, head);
          pipeline(page, server, page, ignore);
        })
        .on('response', (reply) => refuseSocket(page, new Refusal(reply.resume().statusCode!, '')))
        .on('error', () => refuseSocket(page, new Refusal(502, '')))
        .end();
    },
    close: ignore,
  };
}
