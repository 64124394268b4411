import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Page } from '@playwright/test';
import { MCO_NAMESPACE } from '../../src/model/api/keys';
import { scenarioNamed } from '../../src/scenarios/library';
import { expect, test } from '../support/fixtures';
import { confirm, notice } from '../support/writes';

/** A headless browser shows no notification and hides no tab, so the page is given both. */
async function stubBrowser(page: Page) {
  const shown: string[] = [];
  await page.exposeFunction('show', (title: string) => shown.push(title));
  await page.addInitScript(`
    window.Notification = class {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(title) { show(title); }
    };
    Object.defineProperty(document, 'hidden', { get: () => window.isHidden === true });
  `);
  return { shown, hide: () => page.evaluate('window.isHidden = true') };
}

test('the tab’s title follows the verdict, outlasts the console’s, and gives that back', async ({
  page,
  openDemo,
}) => {
  const demo = await openDemo('update-with-build', { step: -3, path: '/settings/cluster/pool-progress' });
  await expect(page).toHaveTitle(/^Not done \d+\/\d+ · /);
  await page.evaluate(() => (document.title = 'Cluster Settings · Console'));
  await expect(page).toHaveTitle(/^Not done \d+\/\d+ · Cluster Settings · Console$/);
  await demo.goTo(-1);
  await expect(page).toHaveTitle(/^Done (\d+)\/\1 · Cluster Settings · Console$/);
  await page.getByRole('link', { name: 'Timeline' }).click();
  await expect(page).toHaveTitle(/^Done \d+\/\d+ · [^·]+$/);
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(page).toHaveTitle('Cluster Settings · Console');
});

test('with consent an error is told once, on any page of the console and after a reload, and so is a lapsed login', async ({
  page,
  openDemo,
}) => {
  const { shown } = await stubBrowser(page);
  const demo = await openDemo('entitlement-missing');
  await page.getByRole('button', { name: 'Notify me' }).click();
  await demo.open();
  await expect(page.getByTestId('notify')).toHaveAttribute('data-state', 'on');
  await expect(page.locator('[data-test="pool-master"]')).toBeVisible();
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect
    .poll(() => page.evaluate(() => sessionStorage.getItem('pool-progress-notified')))
    .not.toBeNull();
  await page.reload();
  await demo.goTo(-1);
  await expect.poll(() => shown).toEqual([expect.stringMatching(/^Needs action: /)]);
  await page.reload();
  await page.goBack();
  await expect(page.getByTestId('finding-build-failed')).toBeVisible();
  expect(shown).toHaveLength(1);

  await page.route('**/api/kubernetes/**', (route) => route.fulfill({ status: 401, json: { code: 401 } }));
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(page.getByTestId('stale')).toContainText('Sign in again');
  expect(shown.slice(1)).toEqual(['Sign in again']);
});

test('saved files offer neither notifications nor a log to follow', async ({ page, openFiles }, info) => {
  const { snapshot } = scenarioNamed('entitlement-missing').steps.find(({ label }) =>
    /pulls the base/.test(label),
  )!;
  const files = {
    'cluster.json': JSON.stringify({ kind: 'List', items: Object.values(snapshot.objects).flat() }),
  };
  for (const [key, log] of Object.entries(snapshot.logs!)) {
    const [pod, container] = key.split('/');
    files[`namespaces/${MCO_NAMESPACE}/pods/${pod}/${container}/${container}/logs/current.log`] = log;
  }
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(info.outputPath(name)), { recursive: true });
    await writeFile(info.outputPath(name), text);
  }
  const { url } = await openFiles([info.outputPath()]);
  await expect(page.getByTestId('pool-worker')).toHaveAttribute('data-state', 'building');
  await expect(page.getByTestId('notify')).toHaveCount(0);
  await page.goto(`${url}/pool-progress/builds/${snapshot.objects.MachineOSBuild![0]!.metadata.name}`);
  await expect(page.getByTestId('log')).toHaveAttribute('data-status', 'complete');
  await expect(page.getByRole('button', { name: 'Jump to the end' })).toBeVisible();
});

test('a hidden tab asks nothing without consent, and with it notices a restamp', async ({
  page,
  openDemo,
}) => {
  const { shown, hide } = await stubBrowser(page);
  await page.clock.install();
  const demo = await openDemo('no-op-update', { step: 3 });
  await expect(page.getByTestId('pool-worker')).toHaveAttribute('data-state', 'waiting');
  let probes = 0;
  page.on('request', (request) => (probes += Number(request.url().includes('/machineconfig'))));
  /** How many requests a minute brings. */
  async function pass() {
    const before = probes;
    await page.clock.fastForward(60_000);
    await page.evaluate(() => fetch('/pool-progress').then(({ ok }) => ok));
    return probes - before;
  }
  await hide();
  await expect.poll(async () => (await pass()) + (await pass())).toBe(0);

  await page.getByTestId('notify').click();
  await expect.poll(pass).toBeGreaterThan(0);
  demo.seek(4);
  await expect
    .poll(async () => (await pass(), page.getByTestId('pool-worker').getAttribute('data-state')))
    .toBe('updated');
  demo.seek(-1);
  await expect.poll(async () => (await pass(), shown)).toEqual([expect.stringMatching(/^Done/)]);
});

test('several pools are paused and resumed at once, and maxUnavailable is edited', async ({
  page,
  openDemo,
}) => {
  const demo = await openDemo('update-with-build');
  for (const done of ['paused', 'resumed']) {
    await page.getByTestId('action-pause-pools').click();
    await expect(page.getByTestId('action-confirm')).toBeDisabled();
    await page.getByTestId('choose-pool-master').check();
    await page.getByTestId('choose-pool-worker').check();
    await confirm(page);
    await expect(notice(page, `Pools master and worker were ${done}.`)).toBeVisible();
    for (const pool of ['master', 'worker'])
      await expect(page.getByTestId(`pool-${pool}`)).toHaveAttribute(
        'data-paused',
        String(done === 'paused'),
      );
  }

  await demo.open('/pool-progress/pools/worker');
  const field = page.getByTestId('field-maxUnavailable');
  await page.getByTestId('action-max-unavailable').click();
  await field.fill('100%');
  await expect(page.getByTestId('action-warning')).toContainText('Every node');
  await field.fill('34%');
  await page.keyboard.press('Enter');
  await expect(notice(page, 'is now 34%')).toBeVisible();
  await page.getByTestId('action-max-unavailable').click();
  await expect(field).toHaveValue('34%');
  await expect(page.getByRole('dialog')).toContainText('This is the present value.');
});
