import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { zipSync } from 'fflate';
import { dump } from 'js-yaml';
import { packTar } from 'modern-tar';
import { readSaved } from '../read-saved';

export type Tree = Record<string, string | Uint8Array>;

const scratch = mkdtempSync(join(tmpdir(), 'pool-progress-files-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export function folderOf(tree: Tree) {
  const folder = mkdtempSync(join(scratch, 'case-'));
  for (const [path, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const fileOf = (content: string | Uint8Array, name = 'dump') =>
  join(folderOf({ [name]: content }), name);

export const readFile = (content: string | Uint8Array, name?: string) => readSaved([fileOf(content, name)]);
export const readTree = (tree: Tree) => readSaved([folderOf(tree)]);

export function chunksOf(content: Uint8Array, chunkSize: number) {
  const chunks: Buffer[] = [];
  for (let at = 0; at < content.length; at += chunkSize)
    chunks.push(Buffer.from(content.subarray(at, at + chunkSize)));
  return chunks;
}

export function readPiped(content: Uint8Array, chunkSize = 2 ** 16) {
  const chunks = chunksOf(content, chunkSize);
  const stdin = jest.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from(chunks) as never);
  return readSaved(['-']).finally(() => stdin.mockRestore());
}

const bytesOf = (tree: Tree) =>
  Object.entries(tree).map(([name, body]) => [name, Buffer.from(body)] as const);

export type Links = [type: 'link' | 'symlink', name: string, target: string][];

export const tarOf = (tree: Tree, links: Links = []) =>
  packTar([
    ...bytesOf(tree).map(([name, body]) => ({
      header: { name, size: body.length, mtime: new Date(0) },
      body,
    })),
    ...links.map(([type, name, linkname]) => ({ header: { type, name, linkname, size: 0 } })),
  ]);

export const zipOf = (tree: Tree, level: 0 | 6 = 6) =>
  zipSync(Object.fromEntries(bytesOf(tree)), { level, mtime: '2026-01-01' });

/** As oc writes it. */
export const yamlOf = (value: unknown, options = {}) =>
  dump(value, { sortKeys: true, seqNoIndent: true, noRefs: true, ...options });

export const jsonOf = (value: unknown) => `${JSON.stringify(value, null, 4)}\n`;

export const listOf = (items: unknown[]) => ({
  apiVersion: 'v1',
  items,
  kind: 'List',
  metadata: { resourceVersion: '' },
});

/** The number of the first line that holds `part`. */
export const lineOf = (text: string, part: string) =>
  text.split('\n').findIndex((line) => line.includes(part)) + 1;
