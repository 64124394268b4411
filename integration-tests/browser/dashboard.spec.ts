import { expect, test } from '../support/fixtures';

const path = '/dashboards';

test('the health card shows the worst finding, and clears', async ({ page, openDemo }) => {
  const health = page.getByTestId('health-item');
  const demo = await openDemo('config-drift', { path });
  await expect(health).toHaveAttribute('data-state', 'OK');

  await demo.goTo(/is edited/);
  await expect(health).toHaveAttribute('data-state', 'ERROR');
  await health.getByRole('button', { name: 'Machine config pools' }).click();
  await expect(page.getByTestId('pool-health')).toContainText('worker-2');

  await demo.goTo(/is restored/);
  await expect(health).toHaveAttribute('data-state', 'OK');
});

test('the activity card lists rollouts and builds while they run', async ({ page, openDemo }) => {
  const builds = page.locator('[data-test^="activity-build-"]');
  const demo = await openDemo('update-with-build', { step: /pulls the base image/, path });
  await expect(page.getByTestId('activity-pool-master')).toBeVisible();
  await expect(builds).toHaveCount(1);

  await demo.goTo(/worker-2 reboots/);
  await expect(page.getByTestId('activity-pool-worker')).toContainText('2 of 6');
  await expect(page.getByTestId('activity-pool-master')).toBeHidden();
  await expect(builds).toHaveCount(0);

  await demo.goTo(-1);
  await expect(page.getByTestId('activity-item')).toHaveCount(0);
});
