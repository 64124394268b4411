/** The reader behind `report --wait` and `record`. */
import { once } from 'node:events';
import { connect as dial, createServer, type AddressInfo, type Socket } from 'node:net';
import { expect } from '@playwright/test';
import type { ClusterView as Reading } from '../../src/feed/cluster-view';
import { missedKinds } from '../../src/feed/missing-note';
import { connect, openConnection } from '../../src/kube/connect';
import { openSession, readCluster } from '../../src/kube/watch-cluster';
import { apiPath } from '../../src/model/api/paths';
import { scenarioNamed } from '../../src/scenarios/library';
import type { ApiServer } from '../support/api-server';
import { test as base } from '../support/with-api-server';
import { writeScenario } from '../support/write-scenario';

const PATIENTLY = { timeout: 90_000 };

const test = base.extend<{ watch(kubeconfig: string): Promise<{ readings: Reading[]; outages: string[] }> }>({
  watch: async ({}, use) => {
    const stop = new AbortController();
    let ended: Promise<void> | undefined;
    await use(async (kubeconfig) => {
      const seen = { readings: [] as Reading[], outages: [] as string[] };
      const connection = await connect({ kubeconfig });
      ended = openSession(connection).follow(
        {
          onSighting: ({ observation }) => seen.readings.push(observation),
          onOutage: ({ cause }) => seen.outages.push(cause),
        },
        stop.signal,
      );
      await expect.poll(() => seen.readings.length, PATIENTLY).toBeGreaterThan(0);
      return seen;
    });
    stop.abort();
    await ended;
  },
});

const mark = (api: ApiServer, value: string) =>
  api.must(apiPath('Node', { name: 'worker-0' }), {
    method: 'PATCH',
    body: { metadata: { labels: { mark: value } } },
  });

const markIn = (reading?: Reading) =>
  reading?.snapshot.objects.Node?.find(({ metadata }) => metadata.name === 'worker-0')?.metadata.labels?.mark;

test('follows changes and deletions, and keeps what did not change', async ({ api, watch }) => {
  await writeScenario(api, scenarioNamed('update-with-build').steps[0]);
  const { readings, outages } = await watch(api.kubeconfig.admin);
  await expect.poll(() => readings.length, PATIENTLY).toBeGreaterThan(1);
  const [first, second] = readings;
  expect(second.snapshot.objects.Node).toBe(first.snapshot.objects.Node);
  await expect.poll(() => readings.at(-1)!.assessment.now, PATIENTLY).toBeGreaterThan(first.assessment.now);

  await mark(api, 'a');
  await api.remove({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'worker-1' } });
  const nodes = first.snapshot.objects.Node!;
  await expect.poll(() => readings.at(-1)!.snapshot.objects.Node!.length, PATIENTLY).toBe(nodes.length - 1);
  expect(markIn(readings.at(-1))).toBe('a');
  expect(readings.at(-1)!.snapshot.objects.MachineConfigPool).toBe(first.snapshot.objects.MachineConfigPool);
  expect(outages).toEqual([]);
});

test('catches up after an expired watch and a restart, and never gives half a cluster', async ({
  api,
  watch,
}) => {
  await writeScenario(api, scenarioNamed('update-with-build').steps[0]);
  const { readings, outages } = await watch(api.kubeconfig.reader);

  await api.expireWatches();
  await mark(api, 'expired');
  await expect.poll(() => markIn(readings.at(-1)), PATIENTLY).toBe('expired');

  outages.length = 0;
  await api.kill();
  try {
    await expect.poll(() => outages, PATIENTLY).toEqual([expect.stringContaining(api.url)]);
  } finally {
    await api.restart();
  }
  await mark(api, 'restarted');
  await expect.poll(() => markIn(readings.at(-1)), PATIENTLY).toBe('restarted');

  const shapeOf = (reading: Reading) => ({
    missed: missedKinds(reading),
    sizes: Object.entries(reading.snapshot.objects).map(([kind, objects]) => [kind, objects.length]),
  });
  expect(missedKinds(readings[0])).toContain('MachineConfig');
  for (const reading of readings) expect(shapeOf(reading)).toEqual(shapeOf(readings[0]));
});

/** A load balancer, which takes `delay` to open each connection. */
async function balancerOf(api: ApiServer, delay = 0) {
  const sockets: Socket[] = [];
  const balancer = createServer((client) => {
    const server = dial(Number(new URL(api.url).port), '127.0.0.1');
    for (const socket of [client, server]) sockets.push(socket.unref().on('error', () => undefined));
    setTimeout(() => client.pipe(server).pipe(client), delay);
  });
  await once(balancer.listen(0, '127.0.0.1').unref(), 'listening');
  const server = `https://127.0.0.1:${(balancer.address() as AddressInfo).port}`;
  return { sockets, kubeconfig: api.writeKubeconfig({ token: api.tokens.admin }, { server }) };
}

test('waits longer for a slow server than a page does', async ({ api }) => {
  await writeScenario(api, scenarioNamed('update-with-build').steps[0]);
  const view = await readCluster(await openConnection(await balancerOf(api, 6000)));
  expect(view.assessment.verdict).toBe('done');
});

test('takes a connection that falls silent for an outage, and recovers', async ({ api, watch }) => {
  await writeScenario(api, scenarioNamed('update-with-build').steps[0]);
  const { sockets, kubeconfig } = await balancerOf(api);
  const { readings, outages } = await watch(kubeconfig);
  await expect.poll(() => readings.length, PATIENTLY).toBeGreaterThan(1);

  // The server behind it has rebooted: old connections stay open, and carry nothing.
  for (const socket of sockets) socket.unpipe();
  await mark(api, 'unheard');
  await expect.poll(() => outages, PATIENTLY).toEqual([expect.stringMatching(/no answer|silent/)]);
  await expect.poll(() => markIn(readings.at(-1)), PATIENTLY).toBe('unheard');
});

test('follows the build API to another version', async ({ api, watch }) => {
  await writeScenario(api, scenarioNamed('update-with-build').steps[0]);
  const { readings } = await watch(api.kubeconfig.admin);
  try {
    await api.setBuildApi('v1alpha1');
    await writeScenario(api, scenarioNamed('update-on-v1alpha1').steps[0]);
    await expect
      .poll(() => readings.at(-1)!.snapshot.objects.MachineOSConfig?.[0]?.apiVersion, PATIENTLY)
      .toBe('machineconfiguration.openshift.io/v1alpha1');
  } finally {
    await api.setBuildApi('v1');
  }
});
