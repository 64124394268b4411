import type { IncomingHttpHeaders } from 'node:http';
import { request as send } from 'node:https';
import { text as readText } from 'node:stream/consumers';

export interface RequestOptions {
  method?: string;
  /** Sent as JSON. Under PATCH, an array is a JSON Patch and an object a merge patch. */
  body?: unknown;
  token?: string;
  headers?: Record<string, string>;
}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  /** The parsed reply, when it is JSON. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  body: any;
}

export function requestJson(url: string, ca: Buffer, options: RequestOptions): Promise<Reply> {
  const { method = 'GET', body, token } = options;
  const patchType = Array.isArray(body) ? 'application/json-patch+json' : 'application/merge-patch+json';
  const payload = body === undefined ? '' : JSON.stringify(body);
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': method === 'PATCH' ? patchType : 'application/json',
    'content-length': Buffer.byteLength(payload),
    ...options.headers,
  };
  return new Promise((resolve, reject) => {
    send(url, { method, headers, ca }, (response) => {
      readText(response)
        .then((text) => {
          const body = response.headers['content-type']?.includes('json') ? JSON.parse(text) : undefined;
          resolve({ status: response.statusCode!, headers: response.headers, text, body });
        })
        .catch(reject);
    })
      .on('error', reject)
      .end(payload);
  });
}
