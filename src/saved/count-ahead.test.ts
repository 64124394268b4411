import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { countAhead } from './count-ahead';
import { LIMITS } from './limits';
import { bytesOf } from './sources/bytes';
import { tarCensus } from './sources/tar-census';
import { chunksOf, jsonOf, listOf, readFile, readPiped, tarOf, yamlOf, zipOf } from './testing/files';
import { CLEAN, nodeOf } from './testing/sample';

afterEach(() => jest.restoreAllMocks());

const MOST = 1000;
const nodes = (count: number) => Array.from({ length: count }, (_, index) => nodeOf(`node-${index}`));

describe('the limit on objects', () => {
  beforeEach(() => jest.replaceProperty(LIMITS, 'objects', MOST));

  // The list around the items counts as one.
  const FORMS = {
    'a YAML List': (count: number) => yamlOf(listOf(nodes(count - 1))),
    'a JSON List': (count: number) => jsonOf(listOf(nodes(count - 1))),
    'YAML documents': (count: number) =>
      nodes(count)
        .map((node) => `---\n${yamlOf(node)}`)
        .join(''),
  };
  const PACKINGS = {
    plain: (text: string) => text,
    gzipped: (text: string) => gzipSync(text),
    'UTF-16': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  };
  const CASES = Object.keys(FORMS).flatMap((form) => Object.keys(PACKINGS).map((packing) => [form, packing]));
  const brokenNearItsEnd = (text: string) => text.replace(/(name"?: "?node-990"?)/, '$1: a: b');

  test.each(CASES)('%s, %s: opens at the limit', async (form, packing) => {
    const { snapshot } = await readFile(PACKINGS[packing](FORMS[form](MOST)));
    expect(snapshot.objects.Node!.length).toBeGreaterThanOrEqual(MOST - 1);
  });

  test.each(CASES)('%s, %s: one more is refused before most are parsed', async (form, packing) => {
    const read = (count: number) => readFile(PACKINGS[packing](brokenNearItsEnd(FORMS[form](count))));
    await expect(read(MOST)).rejects.toThrow('not valid');
    await expect(read(MOST + 1)).rejects.toThrow(`more than the limit of ${MOST} objects`);
  });

  test('a pipe, which cannot be counted ahead, gets the same refusal', async () => {
    const text = FORMS['a YAML List'](MOST + 1);
    await expect(readPiped(Buffer.from(text))).rejects.toThrow(`more than the limit of ${MOST} objects`);
  });
});

describe('the limit on entries', () => {
  beforeEach(() => jest.replaceProperty(LIMITS, 'archiveEntries', MOST));

  const treeOf = (count: number, pools: string) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, index) =>
        index === MOST - 10 ? ['mcp.yaml', pools] : [`logs/${index}.log`, 'a'],
      ),
    );

  test.each([
    ['tar', tarOf],
    ['tar.gz', async (tree) => gzipSync(await tarOf(tree))],
    ['zip', zipOf],
  ])('a %s opens at the limit, and one more is refused before most are read', async (_, pack) => {
    const read = async (count: number, pools: string) => readFile(await pack(treeOf(count, pools)));
    expect((await read(MOST, CLEAN)).snapshot.objects.Node).toHaveLength(2);
    await expect(read(MOST, 'kind: a: b')).rejects.toThrow('not valid YAML');
    await expect(read(MOST + 1, 'kind: a: b')).rejects.toThrow(`more than the limit of ${MOST} entries`);
  });

  test('a tar’s census counts each entry once, whatever its name and size, and however it arrives', async () => {
    const file = fc.tuple(fc.constantFrom(1, 99, 300), fc.constantFrom(0, 1, 511, 512, 513, 5000));
    await fc.assert(
      fc.asyncProperty(fc.array(file), fc.integer({ min: 100, max: 9000 }), async (files, chunkSize) => {
        const tree = files.map(([length, size], at) => [`${at}${'é'.repeat(length)}`, 'x'.repeat(size)]);
        const inner = await tarOf({ a: '', b: '' });
        const tar = await tarOf({ inner, ...Object.fromEntries(tree) }, [['link', 'c', 'inner']]);
        const tally = jest.fn();
        await tarCensus(bytesOf(chunksOf(tar, chunkSize)), tally);
        expect(tally).toHaveBeenCalledTimes(files.length + 2);
      }),
      { seed: 12, numRuns: 60 },
    );
  });
});

test.each([
  ['50,000 objects, read to their end', 50_000, 1, 0],
  ['a dense start', 9000, 0.001, 0],
  ['a pace that leads to the limit', 11_000, 0.02, 1],
])('%s: counted ahead as often as it is worth', async (_, count, share, times) => {
  const census = jest.fn(async () => undefined);
  const mostKnown = countAhead({ reopen: () => bytesOf([]), share: () => share }, LIMITS.objects, census);
  expect([await mostKnown(count), await mostKnown(count + 1)]).toEqual([count, count + 1]);
  expect(census).toHaveBeenCalledTimes(times);
});
