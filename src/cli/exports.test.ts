import { linkSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { record } from '../history/recording/testing/record';
import { scenarioNamed } from '../scenarios/library';
import { command } from './report';

const folder = mkdtempSync(join(tmpdir(), 'exports-'));
afterAll(() => rmSync(folder, { recursive: true }));
beforeAll(() => {
  jest.spyOn(console, 'log').mockImplementation();
  jest.spyOn(console, 'error').mockImplementation();
});

function saved(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const { steps } = scenarioNamed('entitlement-missing');
const failed = steps.slice(
  0,
  1 + steps.findLastIndex(({ snapshot }) => JSON.stringify(snapshot.logs ?? {}).includes('Error: building')),
);
const recording = saved('old.jsonl.gz', record(failed, { includeCommands: true }).bytes);
const pools = saved(
  'mcp.json',
  JSON.stringify({ kind: 'List', items: steps[0].snapshot.objects.MachineConfigPool }),
);
const FORMATS = ['--html', '--markdown', '--csv', '--junit'];

test.each(FORMATS)('%s replaces an earlier export or an empty file, and nothing else', async (flag) => {
  const own = saved(`own${flag}`, '');
  for (const input of [pools, recording, pools]) expect(await command.run([input, flag, own])).toBe(0);

  for (const path of [pools, recording, saved('notes.md', '# Pool progress\n\nMy notes\n')]) {
    const before = readFileSync(path);
    await expect(command.run([flag, path, folder])).rejects.toThrow('not an earlier export');
    expect(readFileSync(path)).toEqual(before);
  }
});

test('an input is known under another name', async () => {
  symlinkSync(pools, join(folder, 'soft'));
  linkSync(pools, join(folder, 'hard'));
  for (const name of ['soft', 'hard'])
    await expect(command.run([pools, '--html', join(folder, name)])).rejects.toThrow('given twice');
});

test.each([
  [pools, 'not an earlier export'],
  [folder, 'is a folder'],
  [join(folder, 'absent/report.xml'), 'cannot be written'],
])('%s is refused before a wait begins', async (path, cause) => {
  const args = ['--wait', '4h', '--kubeconfig', join(folder, 'no-kubeconfig'), '--junit', path];
  await expect(command.run(args)).rejects.toThrow(cause);
});

test.each(['--markdown', '--html'])(
  '%s from an old recording holds its commands only on request',
  async (flag) => {
    const path = join(folder, `bug${flag}`);
    await command.run([recording, flag, path]);
    expect(readFileSync(path, 'utf8')).toMatch(/no enabled repositories[^]*RUN \[withheld:/);
    expect(readFileSync(path, 'utf8')).not.toContain('dnf install');
    await command.run([recording, flag, path, '--include-commands']);
    expect(readFileSync(path, 'utf8')).toContain('dnf install');
  },
);

test('the evidence of an old recording lists a failure that has cleared, without its commands', async () => {
  const mended = { ...steps[0], at: steps.at(-1).at + 60_000 };
  const night = saved('night.jsonl.gz', record([...steps, mended], { includeCommands: true }).bytes);
  const path = join(folder, 'night.md');
  await command.run([night, '--markdown', path]);
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(/## Incidents[^#]+build-failed \(error\) \| 20\S+ \| 20\S+ \| /);
  expect(text).not.toContain('dnf install');
});
