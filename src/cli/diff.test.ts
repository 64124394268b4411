import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { config, file, NEW, OLD, policy, pool } from '../model/diff/testing/configs';
import { release } from '../model/diff/testing/read';
import { scenarioNamed } from '../scenarios/library';
import { command } from './diff';

const folder = mkdtempSync(join(tmpdir(), 'diff-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, ...items: object[]): string {
  writeFileSync(join(folder, name), JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }));
  return join(folder, name);
}

const motd = (text, metadata = {}) => config('50-motd', { files: [file('/etc/motd', text)] }, metadata);
const TYPED = { creationTimestamp: undefined };
const dump = saved(
  'dump.json',
  pool({ before: ['50-motd'], after: ['50-motd'] }),
  config(OLD),
  config(NEW),
  motd('a'),
);
const diff = (...paths: string[]) => command.run(['--pool', 'worker', ...paths]);

test.each([
  ['a new one', config('70-nosmt', { kernelArguments: ['nosmt'] }, TYPED)],
  ['a typed version of one that exists', motd('b', TYPED)],
  ['a saved one, edited', motd('b')],
])('a MachineConfig file is refused, with the command that takes it: %s', async (_, proposed) => {
  await expect(diff(dump, saved('new.json', proposed))).rejects.toThrow(
    new RegExp(`${proposed.metadata.name} that the cluster does not have.*preview`),
  );
});

test('so is one that comes without a cluster', async () => {
  await expect(diff(saved('new.json', motd('b', TYPED)))).rejects.toThrow('preview');
});

test('a copy from another time, or one that agrees, is no such file', async () => {
  const quiet = [
    jest.spyOn(console, 'log').mockImplementation(),
    jest.spyOn(console, 'error').mockImplementation(),
  ];
  expect(await diff(dump, saved('later.json', motd('b', { generation: 2 })))).toBe(0);
  expect(await diff(dump, saved('same.json', motd('a', TYPED)))).toBe(0);
  quiet.forEach((spy) => spy.mockRestore());
});

async function diffWithout(kind, scenario, step) {
  const print = jest.spyOn(console, 'log').mockImplementation();
  const warn = jest.spyOn(console, 'error').mockImplementation();
  const { objects } = scenarioNamed(scenario).steps.at(step).snapshot;
  await diff('--json', saved('half.json', ...Object.values({ ...objects, [kind]: [] }).flat()));
  const answer = JSON.parse(print.mock.lastCall[0]);
  [print, warn].forEach((spy) => spy.mockRestore());
  return answer;
}

describe.each(['MachineOSConfig', 'MachineOSBuild'])('when the %s was not saved', (kind) => {
  test('a finished pool has no new image ahead', async () => {
    expect((await diffWithout(kind, 'update-with-build', -1)).scope).toBe('last');
  });

  test('a pool that took an image is not said to have had no change', async () => {
    expect(await diffWithout(kind, 'update-with-build', 0)).toMatchObject({
      disruption: 'unknown',
      notes: [expect.stringContaining('a change of its image would not show')],
    });
  });
});

test('a build that is running is an image ahead, though its MachineOSConfig was not saved', async () => {
  expect(await diffWithout('MachineOSConfig', 'pool-keeps-old-image', 2)).toMatchObject({
    scope: 'pending',
    disruption: 'reboot',
    changes: [{ kind: 'layered-image', change: 'changed' }],
  });
});

test('the login in an iSCSI root is not printed', async () => {
  const print = jest.spyOn(console, 'log').mockImplementation();
  const warn = jest.spyOn(console, 'error').mockImplementation();
  const kernelArguments = ['netroot=iscsi:me:swordfish@10.0.0.9::3260::iqn.a'];
  await diff(saved('iscsi.json', pool(), config(OLD), config(NEW, { kernelArguments })));
  expect(print.mock.calls.join()).toContain('netroot=iscsi:***@10.0.0.9');
  [print, warn].forEach((spy) => spy.mockRestore());
});

test.each([
  ['openshift-machine-config-operator', 'service'],
  ['default', 'drain'],
])('on 4.19, the ConfigMap that skips the drain, saved from %s, gives: %s', async (namespace, disruption) => {
  const path = '/etc/containers/registries.conf';
  const source = `data:;base64,${btoa('[[registry]]\nlocation = "a"\nblocked = true')}`;
  const objects = saved(
    'registries.json',
    pool(),
    release('4.19.3'),
    config(OLD),
    config(NEW, { files: [{ path, contents: { source } }] }),
    policy({ files: [{ path, actions: [{ type: 'Special' }] }] }),
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'image-registry-override-drain', namespace } },
  );
  const print = jest.spyOn(console, 'log').mockImplementation();
  await diff(objects, '--json');
  expect(JSON.parse(print.mock.calls.join()).disruption).toBe(disruption);
  print.mockRestore();
});
