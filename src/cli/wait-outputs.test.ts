import { PassThrough } from 'node:stream';
import { post } from '../chat/post';
import { FakePort } from '../feed/testing/fake-port';
import { assess } from '../model/assessment/assess';
import { judge } from '../model/verdict/judge';
import { toCluster } from '../model/cluster/to-cluster';
import { MINUTE, SECOND } from '../model/text/time';
import { english } from '../model/text/translate';
import { scenarioNamed } from '../scenarios/library';
import { changesBetween } from '../watch/events';
import { Session } from '../watch/session';
import { waitUntilDone } from '../watch/until-done';
import { parseRelease, parseWait } from './wait-options';
import { openOutputs } from './wait-outputs';
import { liveProgress } from './wait-progress';

jest.mock('../chat/post', () => ({ post: jest.fn() }));

const assessmentsOf = (name) =>
  scenarioNamed(name).steps.map(({ snapshot, at }) => assess(toCluster(snapshot), at));

function eventsOfWait({ snapshot, at }, options) {
  const port = Object.assign(new FakePort(), { probeInterval: 3 * SECOND });
  port.show(snapshot, at);
  const events = [];
  void waitUntilDone(new Session(port), {
    duration: MINUTE,
    judge: (all) => all,
    signal: new AbortController().signal,
    onEvent: (event) => events.push(event),
    ...options,
  });
  return events;
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('only --fail-fast stops at an error', async () => {
  const failed = scenarioNamed('entitlement-missing').steps.at(-1);
  const [fast, patient] = [eventsOfWait(failed, { failFast: true }), eventsOfWait(failed)];
  await jest.advanceTimersByTimeAsync(5 * SECOND);
  expect(fast.slice(-2)).toMatchObject([{ type: 'finding' }, { type: 'end', outcome: 'error' }]);
  expect(patient.at(-1).type).toBe('finding');
  await jest.advanceTimersByTimeAsync(MINUTE);
  expect(patient.at(-1)).toMatchObject({ type: 'end', outcome: 'timeout' });
});

test('--to does not take the release before the update for done', async () => {
  const idle = scenarioNamed('update-with-build').steps[0];
  const waits = [
    eventsOfWait(idle),
    eventsOfWait(idle, { judge: (all) => judge(all, { release: '4.99.0' }, english) }),
  ];
  await jest.advanceTimersByTimeAsync(2 * MINUTE);
  expect(waits.map((events) => events.at(-1).outcome)).toEqual(['done', 'timeout']);
});

test('a finding is one event while it lasts, and another when it is resolved', () => {
  const steps = assessmentsOf('drain-blocked');
  const blocked = steps.findLast(({ verdict }) => verdict === 'needs-action');
  const typesOf = (before, after) =>
    changesBetween(before, after)
      .filter(({ id }) => id === 'drain-blocked')
      .map(({ type }) => type);
  expect(typesOf(steps[0], blocked)).toEqual(['finding']);
  expect(changesBetween(blocked, assess(blocked.cluster, blocked.now + MINUTE))).toEqual([]);
  expect(typesOf(blocked, steps[0])).toEqual(['resolved']);
});

test('a signal ends the wait with an event', async () => {
  const stop = new AbortController();
  const events = eventsOfWait(scenarioNamed('update-with-build').steps.at(-4), { signal: stop.signal });
  await jest.advanceTimersByTimeAsync(5 * SECOND);
  stop.abort('SIGTERM');
  await jest.advanceTimersByTimeAsync(1);
  expect(events.at(-1)).toMatchObject({
    type: 'end',
    outcome: 'stopped',
    text: expect.stringContaining('SIGTERM'),
  });
  expect(jest.getTimerCount()).toBe(0);
});

describe('with a webhook', () => {
  /** Plays a stall, and ends the wait. */
  async function play(errorsOnly, answer = null) {
    const [posted, said] = [[], []];
    post.mockImplementation(
      async (_, { event: { type, id } }) => (posted.push([type, id].join(' ').trim()), answer),
    );
    const log = jest.spyOn(console, 'error').mockImplementation((line) => said.push(line));
    const outputs = openOutputs(
      { webhook: new URL('https://chat.test/'), errorsOnly },
      'https://api.test',
      'prod',
    );
    for (const assessment of assessmentsOf('drain-blocked')) outputs.news.onAssessment(assessment);
    outputs.onEvent({ type: 'end', outcome: 'done', text: '' });
    const startedAt = Date.now();
    const closed = outputs.close().then(() => Date.now() - startedAt);
    await jest.advanceTimersByTimeAsync(MINUTE);
    log.mockRestore();
    return { posted, said, took: await closed };
  }

  test('a chat hears of a stall twice, and with --errors-only of nothing else but the end', async () => {
    const stall = ['finding drain-blocked', 'resolved drain-blocked'];
    expect((await play(true)).posted).toEqual([...stall, 'end']);
    const { posted } = await play(false);
    expect(posted.join()).toContain(stall.join());
    expect(posted).toContain('verdict');
  });

  test('a receiver that is down cannot hold up the end, and what was lost is counted', async () => {
    const { said, took } = await play(true, { problem: 'no answer', isPassing: true, pause: 0 });
    expect(said.at(-1)).toMatch(/did not reach the webhook: 3\.$/);
    expect(took).toBe(20 * SECOND);
  });
});

test('a terminal’s bars fit it, are redrawn in place, and are gone at the end', () => {
  const terminal = Object.assign(new PassThrough({ encoding: 'utf8' }), { columns: 50, rows: 24 });
  const progress = liveProgress(terminal, MINUTE);
  progress.onEvent({ type: 'pool' }, assessmentsOf('update-with-build').at(-3));
  jest.advanceTimersByTime(SECOND);
  const lines = terminal.read().split('\x1b[0J').at(-1).trimEnd().split('\n');
  expect(lines).toContainEqual(expect.stringMatching(/^worker +█+░+ +5\/6 updating$/));
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(50);
  progress.close();
  expect([terminal.read(), jest.getTimerCount()]).toEqual([`\x1b[${lines.length}A\x1b[0J`, 0]);
});

test('bad flags are refused, and a webhook’s address is not repeated', () => {
  expect(() => parseWait({ events: true })).toThrow('--events is for --wait.');
  expect(() => parseWait({ wait: '1h', webhook: 'hooks.example/s3cret' })).toThrow(
    /^--webhook takes(?!.*s3cret)/,
  );
  expect(() => parseWait({ wait: '1h', 'errors-only': true })).toThrow('--errors-only is for --webhook.');
  expect(() => parseRelease('4.20')).toThrow('whole version');
  expect(['v4.20.3', '4.21.0-rc.1'].map(parseRelease)).toEqual(['4.20.3', '4.21.0-rc.1']);
});
