// npm's "prepare": builds after `npm ci`, before `npm pack`, and in the clone that installing a git URL makes.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// npm's fetcher sets this in the first of the two runs that it makes in a clone. One build is enough.
const isInClone = Boolean(process.env._PACOTE_NO_PREPARE_);
const BUILT_IN_CLONE = 'node_modules/.built';

const npm = (command) => execSync(`npm ${command}`, { stdio: ['ignore', 2, 2] });

/**
 * Under `npm install --global GIT_URL`, npm passes --global on to the step that should install the
 * clone's build tools. So that step installs none, and links the clone, which is about to be
 * deleted, into the place where the package will be unpacked.
 */
function undoLinkToClone() {
  const prefix = process.env.npm_config_global_prefix ?? '';
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/pool-progress');
  if (
    existsSync(installed) &&
    lstatSync(installed).isSymbolicLink() &&
    realpathSync(installed) === realpathSync('.')
  ) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

if (!existsSync('node_modules')) npm('ci --global=false --include=dev --ignore-scripts --no-audit --no-fund');
if (!existsSync(BUILT_IN_CLONE)) npm('run build');
if (isInClone) {
  writeFileSync(BUILT_IN_CLONE, '');
  undoLinkToClone();
}
