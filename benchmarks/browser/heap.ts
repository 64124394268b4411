/** The page's heap over an eight-hour update, played fast. */
import { MB } from '../../src/model/text/size';
import { eightHours, SECONDS } from '../cluster/eight-hours';
import type { Row } from '../row';
import { type Bench, openSettled } from './page';

/** Of the cluster's time, in one leap. */
const SECONDS_APART = 120;
/** Long enough for the SDK's batch and the plugin's probe. */
const LEAP_TAKES = 1000;

export async function heapRow(bench: Bench): Promise<Row> {
  const { page, cluster } = bench;
  const devtools = await page.context().newCDPSession(page);
  const heap: number[] = [];
  for (const { second, now, snapshot } of eightHours()) {
    if (second % SECONDS_APART) continue;
    cluster.leapTo(snapshot.objects, now);
    if (second === 0) await openSettled(bench, '/pool-progress');
    // The plugin reads the cluster's clock again when the window gains focus.
    await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    await page.waitForTimeout(LEAP_TAKES);
    if (second === 0 || second % (SECONDS / 4)) continue;
    await devtools.send('HeapProfiler.collectGarbage');
    heap.push((await devtools.send('Runtime.getHeapUsage')).usedSize);
  }
  // The page must have followed the update to its end.
  await page.locator('[data-test="pool-worker"][data-state="updated"]').waitFor();

  const [, halfWay = 0, , end = 0] = heap;
  return {
    measure: 'The overview’s heap after 2, 4, 6 and 8 hours',
    result: `${heap.map((bytes) => (bytes / MB).toFixed(1)).join(', ')} MB`,
    target: 'levels off: under 10% more in the second half',
    met: end < halfWay * 1.1,
  };
}
