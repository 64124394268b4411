import { HttpError } from '@openshift-console/dynamic-plugin-sdk/lib/utils/error/http-error';

const ATTEMPTS_WHEN_THROTTLED = 3;

interface Status {
  message?: string;
  details?: { causes?: { message?: string; field?: string }[] };
}

/** Turns a refusal into the error that the console's fetch throws (frontend/public/co-fetch.ts). */
export async function appFetch(url: string, options?: RequestInit): Promise<Response> {
  // The viewer has no CSRF cookie, and the SDK would send the word "undefined".
  const headers = new Headers(options?.headers);
  headers.delete('X-CSRFToken');
  let response: Response;
  let attempts = 0;
  do response = await fetch(url, { ...options, headers });
  while (response.status === 429 && ++attempts < ATTEMPTS_WHEN_THROTTLED);
  if (response.ok) return response;

  const { status, statusText } = response;
  if (!response.headers.get('Content-Type')?.includes('json'))
    throw new HttpError(statusText, status, response);
  const json = (await response.json()) as Status;
  const cause = status === 403 ? undefined : json.details?.causes?.[0];
  const message = cause ? `Error "${cause.message}" for field "${cause.field}".` : json.message;
  throw new HttpError(message || statusText, status, response, json);
}
