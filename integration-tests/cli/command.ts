import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { launch } from '../support/run-program';
import { ROOT } from '../support/viewer';

/** Empty, so that no test can find the kubeconfig of whoever runs it. */
const home = mkdtempSync(join(tmpdir(), 'pool-progress-home-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

/** Reading the machine's extra certificates would double each start. */
const BARE = { HOME: home, KUBECONFIG: '', NODE_EXTRA_CA_CERTS: '' };

/** Starts the built command line, outside the checkout. */
export const startCli = (
  args: string[],
  env: NodeJS.ProcessEnv = {},
  program = join(ROOT, 'lib/cli/main.js'),
) => launch(process.execPath, [program, ...args], { cwd: home, env: { ...BARE, ...env } });

export const cli = (...parameters: Parameters<typeof startCli>) => startCli(...parameters).ended;

/** `path` on the server of `address`, with its token if it has one. */
export function onServerOf(address: string, path: string) {
  const { origin, search } = new URL(address);
  return origin + path + (path.includes('?') ? search.replace('?', '&') : search);
}

/** The address that `demo` or `open` prints, or `path` on it. */
export async function addressOf({ printed }: ReturnType<typeof startCli>, path = '') {
  const address = /Open (http:\S+)\n/;
  await expect.poll(() => printed.stdout + printed.stderr).toMatch(address);
  return onServerOf(address.exec(printed.stdout)![1], path);
}
