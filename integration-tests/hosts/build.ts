// Builds the host pages of consoles 4.17 and 4.22 into .cache/hosts. Run `npm ci` in this folder first.
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { buildHost } from '../../scripts/build-viewer';

const DIFFERING =
  /^(react|react-dom|react-i18next|i18next|react-redux|redux|react-router-dom-v5-compat)(\/|$)/;

/** Takes the packages in which consoles differ from one folder, whoever imports them. */
const packagesFrom = (resolveDir: string, rename = (name: string) => name): Plugin => ({
  name: 'console-packages',
  setup(build) {
    build.onResolve({ filter: DIFFERING }, ({ path, kind, pluginData }) =>
      pluginData ? undefined : build.resolve(rename(path), { kind, resolveDir, pluginData: true }),
    );
  },
});

const build = (release: string, packages: Plugin) =>
  buildHost(join(__dirname, `console-${release}.ts`), `.cache/hosts/${release}`, [packages]);

void Promise.all([
  build('4.17', packagesFrom(join(__dirname, '../..'))),
  build(
    '4.22',
    packagesFrom(__dirname, (name) => name.replace('-dom-v5-compat', '')),
  ),
]);
