import { sleep } from '../feed/sleep';
import { failure, FakePort } from '../feed/testing/fake-port';
import { openSession, readCluster } from '../kube/watch-cluster';
import { MINUTE, SECOND } from '../model/text/time';
import { english } from '../model/text/translate';
import { judge } from '../model/verdict/judge';
import { scenarioNamed } from '../scenarios/library';
import { waitUntilDone } from './until-done';

jest.mock('../kube/port', () => ({ kubePort: ({ port }) => port }));

const { steps } = scenarioNamed('update-with-build');
const [DONE, UPDATING] = [steps.at(-1), steps.at(-4)];
const pass = (time) => jest.advanceTimersByTimeAsync(time);

function connectionTo({ snapshot, at }, fault) {
  const port = Object.assign(new FakePort(), { probeInterval: 3 * SECOND }, fault && { fault });
  port.show(snapshot, at);
  return { port, server: 'https://api.test', context: 'test' };
}

function wait(step, duration, fault) {
  const connection = connectionTo(step, fault);
  const waiting = { port: connection.port, outcome: 'waiting' };
  waitUntilDone(openSession(connection), {
    duration,
    judge: (all) => judge(all, { needsVersion: true }, english),
    onEvent: () => undefined,
    signal: new AbortController().signal,
  }).then(
    ({ done }) => (waiting.outcome = done ? 'done' : 'gave up'),
    ({ message }) => (waiting.outcome = message),
  );
  return waiting;
}

async function expectEnd(waiting, [earliest, latest], outcome) {
  await pass(earliest * SECOND - 1);
  expect(waiting.outcome).toBe('waiting');
  await pass((latest - earliest) * SECOND + 2);
  expect([waiting.outcome, jest.getTimerCount()]).toEqual([outcome, 0]);
}

beforeEach(() => {
  jest.useFakeTimers();
  jest.spyOn(console, 'error').mockImplementation(() => undefined);
});
afterEach(() => jest.useRealTimers());

test('Done must hold for 15 seconds', () => expectEnd(wait(DONE, MINUTE), [15, 19], 'done'));

test('and for 60 while a MachineOSConfig lags', async () => {
  const [osConfig] = DONE.snapshot.objects.MachineOSConfig;
  const waiting = wait(DONE, 5 * MINUTE);
  waiting.port.change({
    MachineOSConfig: [{ ...osConfig, metadata: { ...osConfig.metadata, generation: 9 } }],
  });
  await expectEnd(waiting, [60, 64], 'done');
});

test.each([
  ['work', (port) => port.change(UPDATING.snapshot.objects)],
  ['an outage', (port) => (port.fault = () => new Error('down'))],
])('%s during the hold starts it again', async (_, interrupt) => {
  const waiting = wait(DONE, 5 * MINUTE);
  await pass(10 * SECOND);
  interrupt(waiting.port);
  await pass(10 * SECOND);
  waiting.port.fault = () => undefined;
  waiting.port.change(DONE.snapshot.objects);
  await expectEnd(waiting, [15, 22], 'done');
});

const requestUpdate = ({ ClusterVersion: [version] }) => ({
  ClusterVersion: [{ ...version, spec: { ...version.spec, desiredUpdate: { version: '4.99.0' } } }],
});
function degradeNode({ Node: [node, ...others] }) {
  const annotations = { ...node.metadata.annotations, 'machineconfiguration.openshift.io/state': 'Degraded' };
  return { Node: [{ ...node, metadata: { ...node.metadata, annotations } }, ...others] };
}

describe.each([60, 10])('with its watches silenced during the hold, a wait of %i s', (seconds) => {
  test.each([requestUpdate, degradeNode])('does not miss %p', async (change) => {
    const waiting = wait(DONE, seconds * SECOND);
    await pass(5 * SECOND);
    waiting.port.muteWatches();
    waiting.port.change(change(DONE.snapshot.objects));
    await expectEnd(waiting, [seconds - 5, seconds - 4], 'gave up');
  });
});

test('Done is not given when the last read never ends', async () => {
  const waiting = wait(DONE, 20 * SECOND);
  await pass(5 * SECOND);
  waiting.port.fault = (path) => (path.includes('/nodes') ? new Promise(() => undefined) : undefined);
  await expectEnd(waiting, [45, 46], 'gave up');
});

test('lists that take longer than the hold still end in Done', async () => {
  const slow = (path) =>
    /nodes\?limit/.test(path) ? sleep(20 * SECOND, new AbortController().signal) : undefined;
  const waiting = wait(DONE, 5 * MINUTE, slow);
  await pass(2 * MINUTE);
  expect(waiting.outcome).toBe('done');
});

test('a shorter wait passes only if it was Done throughout', async () => {
  await expectEnd(wait(DONE, 5 * SECOND), [5, 6], 'done');
  const late = wait(UPDATING, 10 * SECOND);
  await pass(5 * SECOND);
  late.port.change(DONE.snapshot.objects);
  await expectEnd(late, [5, 6], 'gave up');
});

describe.each([undefined, 401, 403, 404, 429, 500])('a first answer of %s', (code) => {
  test.each([/./, /machineconfigpools/, /clusterversions/])('to %s is retried', async (pattern) => {
    const waiting = wait(DONE, 10 * SECOND, (path) => pattern.test(path) && failure(code));
    await pass(500);
    waiting.port.fault = () => undefined;
    await expectEnd(waiting, [9, 10], 'done');
  });
});

test.each([403, 404, 500])('a ClusterVersion that keeps answering %s is never Done', async (code) => {
  const waiting = wait(DONE, 3 * MINUTE, (path) => path.includes('clusterversions') && failure(code));
  await expectEnd(waiting, [180, 181], code === 500 ? 'HTTP 500' : 'gave up');
});

test('a user with no rights is told so after 75 seconds, and at once without a wait', async () => {
  const forbidden = () => failure(403);
  await expectEnd(wait(DONE, 9 * MINUTE, forbidden), [75, 76], expect.stringContaining('cluster-reader'));
  await expect(readCluster(connectionTo(DONE, forbidden))).rejects.toThrow('cluster-reader');
});
