import { config, NEW, node, NOW, OLD, operator, pool, version } from '../../model/testing/objects';
import { MINUTE, SECOND } from '../../model/text/time';
import { english } from '../../model/text/translate';
import { ClusterFeed } from './cluster-feed';
import { LOADING, READY } from './source-state';

const refusal = (code) => Object.assign(new Error(`HTTP ${code}`), { code });
const versioned = (object, resourceVersion) => ({
  ...object,
  metadata: { ...object.metadata, resourceVersion },
});
const pass = (time) => jest.advanceTimersByTimeAsync(time);

/** A server and the SDK's watches of it. `watched` follows `objects` only on `deliver` or a relist. */
function setUp({ releases = { 'rendered-old': OLD, 'rendered-new': NEW }, states = {} } = {}) {
  const server = {
    releases,
    states,
    error: null,
    configError: null,
    objects: {
      ClusterVersion: [version()],
      ClusterOperator: [operator()],
      MachineConfigPool: [versioned(pool('worker', 'rendered-new', 'rendered-old', [1, 2]), '1')],
      Node: [
        node('worker-0', 'rendered-new'),
        node('worker-1', 'rendered-old', { desired: 'rendered-new', downFor: 25 }),
      ],
      ...Object.fromEntries(
        ['MachineOSConfig', 'MachineOSBuild', 'Job', 'Pod', 'MachineConfigNode'].map((kind) => [kind, []]),
      ),
    },
  };
  const requests = {
    probe: jest.fn(async () => {
      if (server.error) throw server.error;
      return {
        date: NOW + Math.floor(performance.now() / SECOND) * SECOND,
        pools: server.objects.MachineConfigPool,
      };
    }),
    configMetadata: jest.fn(async (name) => {
      if (server.configError || !server.releases[name]) throw server.configError ?? refusal(404);
      return config(name, server.releases[name]);
    }),
    podsOnNode: jest.fn(async () => []),
    budgets: jest.fn(async () => []),
    logTails: async () => undefined,
  };
  const feed = new ClusterFeed(requests);
  const deliver = (overrides = server.states) => {
    const watched = ([kind, items]) => [
      kind,
      overrides[kind] ? { state: overrides[kind], version: 'v1' } : { state: READY, items, version: 'v1' },
    ];
    feed.setWatches(
      { epoch: feed.current.epoch, kinds: Object.fromEntries(Object.entries(server.objects).map(watched)) },
      english,
    );
  };
  const shown = [];
  let epoch = 0;
  const stop = feed.subscribe(() => {
    if (feed.current.state.view) shown.push(feed.current.state.view);
    if (feed.current.epoch === epoch) return;
    epoch = feed.current.epoch;
    setTimeout(() => deliver({ ...server.states, Node: LOADING }), 50);
    setTimeout(deliver, 400);
  });
  stops.push(stop);
  deliver();
  const bars = () => [
    ...new Set(shown.map(({ assessment: { pools } }) => `${pools[0].state} ${pools[0].updated}`)),
  ];
  return { server, requests, feed, deliver, shown, bars, view: () => feed.current.state.view };
}

const stops = [];
beforeEach(() => jest.useFakeTimers());
afterEach(() => {
  stops.splice(0).forEach((stop) => stop());
  jest.restoreAllMocks();
  jest.useRealTimers();
});

test('a restamp alone finishes the bar within 15 seconds', async () => {
  const { server, deliver, view } = setUp();
  Object.assign(server.objects, {
    MachineConfigPool: [pool('worker', 'rendered-old', 'rendered-old', [1, 1])],
    Node: [node('worker-0', 'rendered-old')],
  });
  deliver();
  await pass(3 * SECOND);
  expect(view().assessment.pools[0].state).toBe('waiting');
  server.releases['rendered-old'] = NEW;
  await pass(15 * SECOND);
  expect(view().assessment.pools[0].state).toBe('updated');
});

test('the first bars do not wait for the nodes, and the time is the server’s', async () => {
  const { view } = setUp({ states: { Node: LOADING } });
  await pass(10);
  expect(view().assessment).toMatchObject({ now: NOW, pools: [{ updated: 1, total: 2, nodes: [] }] });
});

test('a new target is not shown before its release has been read', async () => {
  const { server, deliver, shown } = setUp();
  await pass(3 * SECOND);
  server.releases['rendered-new-2'] = NEW;
  server.objects.MachineConfigPool = [pool('worker', 'rendered-new-2', 'rendered-old', [0, 2])];
  deliver();
  await pass(10);
  expect(shown.at(-1).assessment.pools[0].pool.targetConfig).toBe('rendered-new-2');
  expect(shown.some(({ assessment }) => assessment.pools[0].inferred)).toBe(false);
});

test('an outage keeps the last view and its clock, and ends with fresh lists', async () => {
  const { server, deliver, view, bars } = setUp();
  await pass(3 * SECOND);
  server.error = new Error('Bad Gateway');
  await pass(11 * SECOND);
  expect(view().stale.reason).toBe('Bad Gateway');
  deliver({ Node: { status: 'failed', message: 'Bad Gateway' } });
  await pass(20 * MINUTE);
  expect(view().assessment.findings).toEqual([]);
  expect(Date.now() - view().stale.heardAt).toBeGreaterThan(20 * MINUTE);

  Object.assign(server.objects, {
    MachineConfigPool: [versioned(pool('worker', 'rendered-new', 'rendered-new', [2, 2]), '2')],
    Node: [node('worker-0', 'rendered-new'), node('worker-1', 'rendered-new')],
  });
  server.error = null;
  await pass(5 * SECOND);
  expect(view().stale).toBeNull();
  expect(bars()).toEqual(['updating 1', 'updated 2']);
});

test('a server that has just restarted and refuses MachineConfigs does not turn the bar into a guess', async () => {
  const { server, view, shown } = setUp();
  await pass(3 * SECOND);
  server.error = new Error('down');
  await pass(5 * MINUTE);
  [server.error, server.configError] = [null, refusal(403)];
  await pass(7 * SECOND);
  server.configError = null;
  await pass(5 * SECOND);
  expect(view().stale).toBeNull();
  expect(shown.some(({ assessment }) => assessment.pools[0].inferred)).toBe(false);
});

test('a watch that has silently stopped is noticed and listed again', async () => {
  const { server, view, shown } = setUp();
  await pass(3 * SECOND);
  server.objects.MachineConfigPool = [versioned(pool('worker', 'rendered-new', 'rendered-old', [2, 2]), '2')];
  await pass(17 * SECOND);
  expect(shown.some(({ stale }) => stale)).toBe(true);
  expect(view()).toMatchObject({ stale: null, assessment: { pools: [{ updated: 2 }] } });
});

test('a kind that is lost counts as an outage at first, and as missing in the end', async () => {
  const { server, deliver, view } = setUp();
  await pass(3 * SECOND);
  server.states.Node = { status: 'forbidden' };
  deliver();
  await pass(30 * SECOND);
  expect(view().stale).not.toBeNull();
  expect(view().assessment.pools[0].nodes).toHaveLength(2);
  await pass(MINUTE);
  expect(view()).toMatchObject({ stale: null, sources: { Node: { status: 'forbidden' } } });
});

test('a user without rights is told so, and one without MachineConfigs still gets the bar', async () => {
  const nobody = setUp({ states: { MachineConfigPool: { status: 'forbidden' } } });
  nobody.server.error = refusal(403);
  const reader = setUp();
  reader.server.configError = refusal(403);
  await pass(MINUTE);
  expect(nobody.feed.current.state).toEqual({ status: 'forbidden' });
  expect(reader.view()).toMatchObject({
    stale: null,
    sources: { MachineConfig: { status: 'forbidden' } },
    assessment: { pools: [{ updated: 1, inferred: true }] },
  });
});

test('pods and budgets are fetched only for a blocked drain', async () => {
  const { server, requests, deliver } = setUp();
  await pass(30 * SECOND);
  expect(requests.budgets).not.toHaveBeenCalled();
  server.objects.Node = [
    node('worker-1', 'rendered-old', { desired: 'rendered-new', desiredDrain: 'drain-x', cordonedFor: 11 }),
  ];
  deliver();
  await pass(10);
  expect(requests.podsOnNode.mock.calls.map(([name]) => name)).toEqual(['worker-1']);
  expect(requests.budgets).toHaveBeenCalledTimes(1);
});

test('a page that comes back shows nothing new before it has probed, though it left in mid-probe', async () => {
  const { requests, feed, deliver, view } = setUp();
  await pass(3 * SECOND);
  window.dispatchEvent(new Event('focus'));
  stops.pop()();
  await pass(MINUTE);
  requests.probe.mockReturnValue(new Promise(() => undefined));
  stops.push(feed.subscribe(() => undefined));
  deliver();
  expect(view().stale).not.toBeNull();
});

test('a hidden tab does not poll, and looks again when it is shown', async () => {
  const { requests } = setUp();
  await pass(3 * SECOND);
  const hidden = jest.spyOn(document, 'hidden', 'get').mockReturnValue(true);
  requests.probe.mockClear();
  await pass(10 * MINUTE);
  expect(requests.probe).not.toHaveBeenCalled();
  hidden.mockReturnValue(false);
  document.dispatchEvent(new Event('visibilitychange'));
  expect(requests.probe).toHaveBeenCalledTimes(1);
});
