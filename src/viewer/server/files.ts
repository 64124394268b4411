import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { dirname, extname, join, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../model/user-error';
import { Refusal } from './http';

const CONTENT_TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** The folder of the built `file`, in the nearest package above `start` that has it. */
export function builtFolder(start: string, file: string): string {
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, file))) return dirname(join(folder, file));
    if (existsSync(join(folder, 'node_modules'))) break;
  }
  throw new UserError(`${file} has not been built. Run "npm run build".`);
}

/** The file that an encoded URL path names, which never lies outside `folder`. */
export function fileUnder(folder: string, urlPath: string): string {
  const root = resolve(folder);
  const file = join(root, decodeSegment(urlPath));
  if (!file.startsWith(root + sep)) throw new Refusal(404, 'No such file.');
  return file;
}

export function decodeSegment(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Refusal(400, 'The address holds a malformed escape.');
  }
}

export async function sendFile(response: ServerResponse, file: string): Promise<void> {
  const found = await stat(file).catch(() => null);
  if (!found?.isFile()) throw new Refusal(404, 'No such file.');
  response.writeHead(200, {
    'Content-Type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
    'Cache-Control': 'no-cache',
  });
  await pipeline(createReadStream(file), response);
}
