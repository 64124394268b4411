import fc from 'fast-check';
import { readLog } from '../../model/build-log/read-log';
import { debug, failingStep, PREPARE, PROXY_PASSWORD, userStep } from '../../model/build-log/testing/logs';
import { fetchLogTails } from './fetch-log-tails';
import { followLog, LOG_LIMIT } from './follow-log';
import { logCursor } from './log-cursor';
import { kubelet } from './testing/kubelet';

jest.mock('@openshift-console/dynamic-plugin-sdk', () => ({
  consoleFetchText: (url) => kubelet.answer(url),
}));

const ADDRESS = { pod: 'build-a', container: 'image-build' };

beforeEach(() => {
  globalThis.window = {};
  kubelet.reset();
});

test('a cursor yields each line once, whenever it reads and whichever reads fail', async () => {
  const rounds = fc.array(fc.record({ lines: fc.array(fc.constantFrom('a', 'b', '')), fails: fc.boolean() }));
  await fc.assert(
    fc.asyncProperty(rounds, async (plan) => {
      kubelet.reset();
      const read = logCursor(ADDRESS, 1000);
      const seen = [];
      for (const { lines, fails } of [...plan, { lines: [], fails: false }]) {
        kubelet.print(lines);
        Object.assign(kubelet, {
          failure: fails ? { code: 502 } : null,
          partial: '2026-01-06T00:00:00Z half',
        });
        seen.push(...(await read(false).catch(() => ({ lines: [] }))).lines);
      }
      expect(seen.map((line) => `${line}\n`)).toEqual(kubelet.lines);
    }),
    { seed: 4 },
  );
});

describe('followLog', () => {
  let log, ended, stop;
  const pass = (milliseconds = 20_000) => jest.advanceTimersByTimeAsync(milliseconds);
  function follow() {
    stop = followLog(
      ADDRESS,
      () => ended,
      (latest) => (log = latest),
    );
    return pass();
  }
  beforeEach(() => {
    jest.useFakeTimers();
    ended = false;
  });
  afterEach(() => {
    stop();
    jest.useRealTimers();
  });

  test('masks, resumes after a drop, and stops asking once the container has ended', async () => {
    kubelet.print(PREPARE);
    await follow();
    expect(log.status).toBe('following');
    kubelet.failure = { code: 503 };
    kubelet.print(failingStep('RUN a', 'error: Packages not found: a'));
    await pass();
    expect(log).toMatchObject({ status: 'reconnecting', lines: { length: PREPARE.length } });

    kubelet.failure = null;
    ended = true;
    await pass();
    expect(log).toMatchObject({
      status: 'complete',
      lines: { length: kubelet.lines.length },
      truncated: false,
    });
    expect(log.lines[log.reading.errorIndex]).toBe('error: Packages not found: a');
    expect(log.lines.join()).not.toContain(PROXY_PASSWORD);
    expect(jest.getTimerCount()).toBe(0);
  });

  test.each([
    ['lines', LOG_LIMIT.lines + 5, 1],
    ['size', 3000, 5000],
  ])('keeps the tail past its limit in %s', async (_, count, width) => {
    kubelet.print([
      ...Array(count).fill('x'.repeat(width)),
      ...failingStep('RUN a', 'error: Packages not found: a'),
    ]);
    ended = true;
    await follow();
    expect(log.truncated).toBe(true);
    expect(log.lines.length).toBeLessThan(count);
    expect(log.lines[log.reading.errorIndex]).toBe('error: Packages not found: a');
  });

  test.each([
    [403, false, 'forbidden'],
    [404, false, 'gone'],
    [400, true, 'gone'],
    [400, false, 'reconnecting'],
  ])('takes a %s (ended: %s) as %s', async (code, over, status) => {
    kubelet.failure = { code };
    ended = over;
    await follow();
    expect(log.status).toBe(status);
  });
});

describe('fetchLogTails', () => {
  const KEY = 'build-a/image-build';
  const builds = (state, rest = {}) => [
    {
      current: true,
      build: { state: 'building' },
      pods: [
        { metadata: { name: 'build-a' }, status: { containerStatuses: [{ name: 'image-build', state }] } },
      ],
      ...rest,
    },
  ];
  beforeEach(() => fetchLogTails([]));

  test('keeps the step in sight under a flood of output, and reads a finished attempt once', async () => {
    kubelet.print(userStep('RUN make'));
    await fetchLogTails(builds({ running: {} }));
    kubelet.print([...Array(4000).fill('cc a.c'), ...Array(1000).fill(debug('a'))]);
    const running = await fetchLogTails(builds({ running: {} }));
    expect(readLog(running[KEY])).toMatchObject({ stage: 'user-steps', step: { text: 'RUN make' } });
    expect(running[KEY].length).toBeLessThan(3000);

    kubelet.print(['Error: building at STEP "RUN make": exit status 2']);
    const failed = await fetchLogTails(builds({ terminated: { exitCode: 2 } }));
    expect(readLog(failed[KEY]).cause).toBe('step-failed');
    expect(await fetchLogTails(builds({ terminated: { exitCode: 2 } }))).toBe(failed);
    expect(kubelet.requests).toHaveLength(3);
  });

  test('does not throw or insist when logs are forbidden, and skips what it does not need', async () => {
    kubelet.failure = { code: 403 };
    for (const wanted of [
      builds({ running: {} }),
      builds({ running: {} }),
      builds({ waiting: {} }),
      builds({ running: {} }, { current: false }),
    ]) {
      expect(await fetchLogTails(wanted)).toEqual({});
    }
    expect(kubelet.requests).toHaveLength(1);
  });
});
