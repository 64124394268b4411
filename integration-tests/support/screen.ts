/** What the overview claims, read through the selectors that QE use. */
import { expect, type Page } from '@playwright/test';
import type { Step } from '../../src/scenarios/scenario';
import { reportAt } from '../../src/scenarios/testing/report-at';

export interface Screen {
  pools: Record<string, { state: string; updated: number; total: number }>;
  /** The ids of the findings. */
  findings: string[];
  stale: boolean;
}

/** Runs in the page. */
function readScreen(): Screen {
  const all = (selector: string) =>
    [...document.querySelectorAll<HTMLElement>(selector)].map(({ dataset }) => dataset);
  const pools = all('[data-test^="pool-"][data-total]').map(({ test, state, updated, total }) => [
    test!.replace('pool-', ''),
    { state, updated: Number(updated), total: Number(total) },
  ]);
  return {
    pools: Object.fromEntries(pools),
    findings: [
      ...new Set(all('[data-test^="finding-"]').map(({ test }) => test!.replace('finding-', ''))),
    ].sort(),
    stale: all('[data-test="stale"]').length > 0,
  };
}

export const screenOf = (page: Page) => page.evaluate(readScreen);

export function screenAt(step: Step): Screen {
  const { pools, findings } = reportAt(step);
  return {
    pools: Object.fromEntries(
      pools.map(({ name, state, updated, total }) => [name, { state, updated, total }]),
    ),
    findings: [...new Set(findings.map(({ id }) => id))].sort(),
    stale: false,
  };
}

export const expectStep = (page: Page, step: Step, timeout?: number) =>
  // The page may be reloading.
  expect
    .poll(() => screenOf(page).catch(String), { message: step.label, intervals: [100, 100, 250], timeout })
    .toEqual(screenAt(step));

/** Notes everything that the page shows from now on, however briefly. Returns a reader of the notes. */
export async function recordScreens(page: Page) {
  const screens = await page.evaluateHandle<Screen[]>(`{
    const read = ${readScreen};
    const screens = [read()];
    const note = () => JSON.stringify(read()) === JSON.stringify(screens.at(-1)) || screens.push(read());
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
    screens;
  }`);
  return () => screens.jsonValue();
}
