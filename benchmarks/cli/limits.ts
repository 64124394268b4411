/** How long `report` takes to refuse input that is just past a limit. */
import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packTar } from 'modern-tar';
import { GB, MB } from '../../src/model/text/size';
import { LIMITS } from '../../src/saved/limits';
import { condition, head, releaseImage } from '../cluster/parts';
import type { Row } from '../row';
import { inScratch, toYaml } from './files';

const MOST_SECONDS = 10;
const BATCH = 1000;
const TAR_END = 1024;

type Parts = Iterable<string | Uint8Array>;

const podsOf = (batch: number): object[] =>
  Array.from({ length: BATCH }, (_, index) => ({
    ...head('Pod', { name: `app-${batch}-${index}`, namespace: 'team' }),
    spec: { nodeName: 'worker-0', containers: [{ name: 'app', image: releaseImage('app') }] },
    status: { phase: 'Running', conditions: [condition('Ready', true)] },
  }));

function* podList(start: string, textOf: (pods: object[]) => string, end: string): Parts {
  yield start;
  for (let batch = 0; batch <= LIMITS.objects / BATCH; batch++) yield textOf(podsOf(batch));
  yield end;
}

/** Gzip members in a row unpack as one text. */
const repeated = (content: Uint8Array, times: number): Uint8Array[] =>
  Array<Uint8Array>(times).fill(gzipSync(content));

async function tarOf(entries: number, size: number, times: number): Promise<Parts> {
  const body = Buffer.alloc(size, 'a\n');
  const tar = await packTar(
    Array.from({ length: entries }, (_, index) => ({ header: { name: `${index}.txt`, size }, body })),
  );
  return [...repeated(tar.subarray(0, -TAR_END), times), gzipSync(Buffer.alloc(TAR_END))];
}

const INPUTS: Record<string, () => Parts | Promise<Parts>> = {
  'a YAML List of 501,000 pods': () => podList('apiVersion: v1\nitems:\n', toYaml, 'kind: List\n'),
  'a JSON List of 501,000 pods': () =>
    podList(
      '{"items": [',
      (pods) => `${JSON.stringify(pods, null, 4).slice(1, -1)},`,
      '{}], "kind": "List"}',
    ),
  'a gzipped file of 5 GB': () => repeated(Buffer.alloc(64 * MB, 'kind: Node\n'), (5 * GB) / (64 * MB)),
  'a tar.gz of 1,001,000 small files': () => tarOf(BATCH, 2, LIMITS.archiveEntries / BATCH + 1),
  'a tar.gz of 65 GB, in files of 64 MB': () => tarOf(1, 64 * MB, (65 * GB) / (64 * MB)),
};

function secondsToRefuse(file: string): number {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['lib/cli/main.js', 'report', file]);
  if (status !== 2 || !stderr.includes('than the limit of')) throw new Error(`No limit was met: ${stderr}`);
  return (performance.now() - started) / 1000;
}

export async function limitBenchmarks(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, parts] of Object.entries(INPUTS)) {
    const measured = await inScratch(async (folder) => {
      const file = join(folder, 'input');
      for (const part of await parts()) appendFileSync(file, part);
      const seconds = secondsToRefuse(file);
      const [result, target] = [`${seconds.toFixed(1)} s`, `under ${MOST_SECONDS} s`];
      return [{ measure: `\`report\` refuses ${name}`, result, target, met: seconds < MOST_SECONDS }];
    });
    rows.push(...measured);
  }
  return rows;
}
