import { chromium, type Page } from '@playwright/test';
import playwrightConfig from '../../playwright.config';
import { RollingCluster } from '../cluster/rolling-cluster';
import { type Host, viewer } from './hosts';

export interface Bench {
  page: Page;
  cluster: RollingCluster;
  url: string;
}

/** Runs `measure` with the built bundle, on the 2,000-node cluster. The page is still blank. */
export async function inBrowser<T>(
  measure: (bench: Bench) => Promise<T>,
  startHost: Host = viewer,
): Promise<T> {
  const cluster = new RollingCluster();
  const host = await startHost(cluster.store);
  const browser = await chromium.launch(playwrightConfig.use?.launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    page.setDefaultTimeout(120_000);
    // tsx wraps the functions that we hand to the page in this helper.
    await page.addInitScript('globalThis.__name = (value) => value');
    // A page that has crashed does no work, and would meet every goal.
    const crashed = new Promise<never>((_, reject) => page.once('pageerror', reject));
    return await Promise.race([measure({ page, cluster, url: host.url }), crashed]);
  } finally {
    await browser.close();
    await host.close();
  }
}

/** Opens a page and waits until the node list has arrived and the page is at rest. */
export async function openSettled({ page, url }: Bench, path: string): Promise<void> {
  // A watch opens after its list's last page.
  const nodes = page.waitForEvent('websocket', (socket) => socket.url().includes('/api/v1/nodes?'));
  await page.goto(url + path);
  await nodes;
  await page.waitForTimeout(8000);
}

export async function heapOf(page: Page): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  return (await devtools.send('Runtime.getHeapUsage')).usedSize;
}

export const percentile = (values: readonly number[], share: number): number =>
  [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
