import { failure, FakePort } from '../feed/testing/fake-port';
import { FINISHED, ROLLING } from '../feed/testing/rollout';
import { joinBlocks } from '../history/recording/blocks';
import { openRecording } from '../history/recording/recording';
import { NOW } from '../model/testing/objects';
import { HOUR, MINUTE, SECOND } from '../model/text/time';
import { scenarioNamed } from '../scenarios/library';
import { Recorder } from './recorder';
import { Session } from './session';

const pass = (time) => jest.advanceTimersByTimeAsync(time);

const WAIT = 'not-ready/worker-1';

const stops = [];
function join(session, follower) {
  const following = new AbortController();
  void session.follow(follower, following.signal);
  stops.push(() => following.abort());
  return stops.at(-1);
}

function follow(port = FakePort.serving(ROLLING, NOW), options) {
  const session = new Session(port, options);
  const [sightings, outages] = [[], []];
  const stop = join(session, {
    onSighting: (sighting) => sightings.push(sighting),
    onOutage: (outage) => outages.push(outage),
  });
  const last = () => sightings.at(-1).observation.assessment;
  const gaps = () => sightings.slice(1).filter(({ gap }) => gap).length;
  async function outage(length, error = new Error('down')) {
    port.fault = () => error;
    port.endWatches();
    await pass(length);
    port.fault = () => undefined;
    await pass(5 * SECOND);
  }
  return { port, session, sightings, outages, last, gaps, outage, stop };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => {
  stops.splice(0).forEach((stop) => stop());
  jest.useRealTimers();
});

test('two sessions in one process share no view, clock, wait, gap or recording', async () => {
  const [a, b] = [follow(), follow(FakePort.serving({ ...ROLLING, ...FINISHED }, NOW + HOUR))];
  const recordings = [a, b].map(({ session }) => {
    const blocks = [];
    const recorder = new Recorder(async (_, block) => blocks.push(block) > 0, { onFailure: jest.fn() });
    join(session, { onSighting: (sighting) => recorder.add(sighting) });
    return async () => {
      await recorder.flush();
      return openRecording(joinBlocks(blocks)).timeline;
    };
  });
  await pass(MINUTE);
  await a.outage(MINUTE);
  expect([a, b].map(({ last }) => last().pools[0].updated)).toEqual([1, 2]);
  expect([a, b].map(({ last }) => last().firstSeen.has(WAIT))).toEqual([true, false]);
  expect([a.outages.length, a.gaps(), b.outages.length, b.gaps()]).toEqual([1, 1, 0, 0]);
  const timelines = await Promise.all(recordings.map((read) => read()));
  expect(timelines.map(({ observed, gaps }) => [observed.from - NOW, gaps.length])).toEqual([
    [0, 1],
    [HOUR, 0],
  ]);

  stops
    .splice(0, 1)
    .concat(stops.splice(1, 1))
    .forEach((stop) => stop());
  const heard = b.sightings.length;
  await pass(MINUTE);
  expect([a.port.sockets.size, b.sightings.length > heard]).toEqual([0, true]);
});

test('a follower that throws ends alone', async () => {
  const { session, sightings } = follow();
  const onSighting = jest.fn(() => {
    throw new Error('broken');
  });
  const failure = session
    .follow({ onSighting }, new AbortController().signal)
    .catch(({ message }) => message);
  await pass(MINUTE);
  expect([await failure, onSighting.mock.calls.length]).toEqual(['broken', 1]);
  expect(sightings.length).toBeGreaterThan(3);
});

describe('a wait', () => {
  test('goes on through outages, unless one is very long', async () => {
    const { last, outage } = follow();
    await pass(MINUTE);
    await outage(5 * MINUTE);
    await outage(5 * MINUTE);
    expect(last().firstSeen.get(WAIT)).toBe(NOW);
    await outage(HOUR);
    expect(last().firstSeen.get(WAIT)).toBeGreaterThan(NOW + HOUR);
  });

  test('does not count an outage if its state had only just appeared', async () => {
    const { last, outage } = follow();
    await pass(5 * SECOND);
    await outage(5 * MINUTE);
    expect(last().now - last().firstSeen.get(WAIT)).toBeLessThan(15 * SECOND);
  });

  test('goes on in another session, even if the nodes come last', async () => {
    const first = follow();
    await pass(MINUTE);
    const waits = JSON.parse(JSON.stringify(first.session.feed.waits.save()));
    first.stop();
    await pass(5 * MINUTE);
    first.port.fault = (path) => path.includes('v1/nodes') && new Promise((go) => setTimeout(go, SECOND));
    const second = follow(first.port, { waits });
    await pass(5 * SECOND);
    expect(second.last().firstSeen.get(WAIT)).toBe(NOW);
  });
});

test('what changed during a stall is not passed off as watched', async () => {
  const { port, sightings, gaps } = follow();
  await pass(MINUTE);
  expect(gaps()).toBe(0);
  sightings.splice(1);
  jest.setSystemTime(Date.now() + 8 * SECOND);
  port.change(FINISHED);
  await pass(2 * SECOND);
  expect(sightings[1]).toMatchObject({ gap: true, observation: { assessment: { pools: [{ updated: 2 }] } } });
});

test('a machine that stalls at every view still gets sightings, each after a gap', async () => {
  const session = new Session(FakePort.serving(ROLLING, NOW));
  const gaps = [];
  stops.push(session.feed.subscribe({ onChange: () => jest.setSystemTime(Date.now() + 5 * SECOND) }));
  join(session, { onSighting: ({ gap }) => gaps.push(gap) });
  await pass(MINUTE);
  expect(new Set(gaps)).toEqual(new Set([true]));
});

test('a recorder that stalls at every sighting keeps none from a follower that waits for the logs', async () => {
  const { snapshot, at } = scenarioNamed('entitlement-missing').steps.at(-1);
  const port = new FakePort();
  port.show(snapshot, at);
  port.fault = (path) => new Promise((go) => setTimeout(go, path.includes('/log?') ? 1500 : 100));
  const session = new Session(port);
  const causes = [];
  join(session, { eager: true, onSighting: () => jest.setSystemTime(Date.now() + 5 * SECOND) });
  join(session, {
    onSighting: ({ observation }) => causes.push(observation.assessment.builds[0].diagnosis.cause),
  });
  await pass(MINUTE);
  expect(new Set(causes)).toEqual(new Set(['entitlement-missing']));
});

test('a hidden tab’s slow timers are no stall, but its sleep is', async () => {
  const { port, gaps } = follow();
  await pass(MINUTE);
  port.idle = true;
  for (const [away, expected] of [
    [MINUTE, 0],
    [5 * MINUTE, 1],
  ]) {
    jest.setSystemTime(Date.now() + away);
    port.change(expected ? ROLLING : FINISHED);
    await pass(5 * SECOND);
    expect(gaps()).toBe(expected);
  }
});

test('an outage is told once, and again when it turns out to be a lapsed login', async () => {
  const { port, outages, outage } = follow();
  await pass(MINUTE);
  port.fault = () => new Error('down');
  await pass(MINUTE);
  await outage(MINUTE, failure(401));
  expect(outages.map(({ signedOut }) => signedOut)).toEqual([false, true]);
});

test('a server clock that has been set is believed after five minutes', async () => {
  const { port, last } = follow();
  await pass(MINUTE);
  port.show(port.store.snapshot, port.now + HOUR);
  await pass(4 * MINUTE);
  expect(last().now).toBeLessThan(NOW + 6 * MINUTE);
  await pass(2 * MINUTE);
  expect(port.now - last().now).toBeLessThan(15 * SECOND);
});
