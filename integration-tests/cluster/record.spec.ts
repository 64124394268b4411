import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { openRecording } from '../../src/history/recording/recording';
import { HEADER } from '../../src/history/recording/format';
import { scenarioNamed } from '../../src/scenarios/library';
import { FAKE_PROXY_PASSWORD, FAKE_PULL_SECRET } from '../../src/scenarios/simulator/invented';
import { cli, startCli } from '../cli/command';
import type { ApiServer } from '../support/api-server';
import { test } from '../support/with-api-server';
import { writeScenario } from '../support/write-scenario';

async function report(...args: string[]) {
  const { code, stdout, stderr } = await cli(['report', '--json', ...args]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}
const lastInstant = (file: string) =>
  existsSync(file) && readFileSync(file).length ? openRecording(readFileSync(file)).frames.at(-1)!.at : 0;
const recordedUpTo = (file: string, time: number) =>
  expect.poll(() => lastInstant(file), { timeout: 90_000, intervals: [250] }).toBeGreaterThan(time);

function startRecorder(api: ApiServer, file: string) {
  const { stop } = startCli([
    'record',
    file,
    '--kubeconfig',
    api.kubeconfig.admin,
    '--duration',
    '10m',
    '--include-commands',
  ]);
  return async (signal: NodeJS.Signals) => (await stop(signal)).code;
}

/** Sentences hold durations, which differ by the second that lies between two reports. Only a live one's commands name a kubeconfig. */
const timeless = (value: unknown) =>
  JSON.parse(
    JSON.stringify({ ...(value as object), now: null, durations: null })
      .replace(/ --kubeconfig \S+/g, '')
      .replace(/\b\d+ (s|min|h \d+ min|h)\b/g, 'a while'),
  );

test('a recording, killed at its end, gives the live report of every step', async ({ api }, info) => {
  test.setTimeout(600_000);
  const file = info.outputPath('update.jsonl.gz');
  const [first, ...rest] = scenarioNamed('entitlement-missing').steps;
  const cluster = await writeScenario(api, first!);
  const stop = startRecorder(api, file);
  const seen = [];
  try {
    for (const step of [first!, ...rest]) {
      await cluster.advanceTo(step);
      const live = await report('--kubeconfig', api.kubeconfig.admin);
      await expect
        .poll(async () => lastInstant(file) && timeless(await report(file)), {
          message: step.label,
          timeout: 60_000,
        })
        .toEqual(timeless(live));
      // The next step must fall in another second, which is all that --now can tell apart.
      const now = Math.floor(lastInstant(file) / 1000) * 1000;
      await new Promise((resolve) => setTimeout(resolve, 2000));
      seen.push({ live, now: new Date(now).toISOString() });
    }
  } finally {
    await stop('SIGKILL');
  }
  for (const { live, now } of seen)
    expect(timeless(await report(file, '--now', now)), now).toEqual(timeless(live));
  expect(seen.at(-1)!.live.builds).toMatchObject([{ state: 'failed', cause: 'entitlement-missing' }]);
  for (const secret of [FAKE_PULL_SECRET, FAKE_PROXY_PASSWORD])
    expect(gunzipSync(readFileSync(file), { finishFlush: 2 }).toString()).not.toContain(secret);

  await report(file, '--junit', info.outputPath('checks.xml'));
  // A config rollout has no checks on the release.
  expect(readFileSync(info.outputPath('checks.xml'), 'utf8')).toContain('tests="4"');
});

test('an outage of the API server is a gap, and Ctrl-C ends well', async ({ api }, info) => {
  const file = info.outputPath('outage.jsonl.gz');
  await writeScenario(api, scenarioNamed('no-op-update').steps[0]!);
  const stop = startRecorder(api, file);
  try {
    await recordedUpTo(file, 0);
    await api.kill();
    await new Promise((resolve) => setTimeout(resolve, 6000));
    await api.restart();
    await recordedUpTo(file, Date.now());
  } finally {
    expect(await stop('SIGINT')).toBe(0);
  }
  const [gap] = openRecording(readFileSync(file)).timeline.gaps;
  const inGap = await cli(['report', file, '--now', new Date(gap!.from + 2000).toISOString()]);
  expect(inGap).toMatchObject({ code: 2, stderr: expect.stringContaining('Nothing was recorded between') });
});

test('it overwrites a file only when asked, and only once it has something to write', async ({
  api,
}, info) => {
  const file = info.outputPath('kept');
  await writeScenario(api, scenarioNamed('no-op-update').steps[0]!);
  const earlier = `${HEADER}\n`;
  writeFileSync(file, earlier);
  const record = (user: 'admin' | 'nobody', ...flags: string[]) =>
    cli(['record', file, '--kubeconfig', api.kubeconfig[user], '--duration', '1s', ...flags]);
  expect(await record('admin')).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect(await record('nobody', '--force')).toMatchObject({ code: 2 });
  expect(readFileSync(file, 'utf8')).toBe(earlier);

  expect(await record('admin', '--force', '--replace-hosts')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Recorded '),
  });
  expect(gunzipSync(readFileSync(file)).toString()).not.toMatch(/(master|worker)-\d\b/);
  expect((await report(file)).pools[0].nodes[0].name).toMatch(/^node-\d{4}$/);
});
