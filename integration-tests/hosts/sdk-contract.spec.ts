import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import Ajv from 'ajv';
import { ROOT } from '../support/viewer';

const SDKS = [
  { release: '4.19', folder: ROOT },
  { release: '4.22', folder: __dirname },
];

/** The SDK declares this extension, but leaves it out of its schema. */
const NODE_STATUS = 'console.node/status';

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

for (const { release, folder } of SDKS) {
  const sdk = join(folder, 'node_modules/@openshift-console/dynamic-plugin-sdk');

  function faultsBy(file: string, narrowing = {}) {
    expect(readJson(`${sdk}-webpack/package.json`).version).toContain(`${release}.`);
    const schema = { ...readJson(`${sdk}-webpack/schema`, file), ...narrowing };
    const validate = new Ajv({ strict: false }).compile(schema);
    return (value: unknown) => (validate(value) ? [] : validate.errors);
  }

  test(`the manifest meets the schema of SDK ${release}`, () => {
    const faults = faultsBy('plugin-manifest.json');
    const manifest = readJson(ROOT, 'dist/plugin-manifest.json');
    expect(faults(manifest)).toEqual([]);
    expect(faults({ ...manifest, loadScripts: 'entry.js' })).not.toEqual([]);
  });

  test(`the extensions meet the schema of SDK ${release}`, () => {
    // As published, the schema lets any faulty extension pass as a custom one.
    const faults = faultsBy('console-extensions.json', {
      items: { $ref: '#/definitions/SupportedExtension' },
    });
    const { extensions } = readJson(ROOT, 'dist/plugin-manifest.json');
    expect(extensions.length).toBeGreaterThan(0);
    for (const extension of extensions.filter(({ type }) => type !== NODE_STATUS))
      expect(faults([extension]), JSON.stringify(extension)).toEqual([]);
    expect(faults([{ type: 'console.page/route', properties: { path: '/no-component' } }])).not.toEqual([]);
  });

  test(`the node statuses have the properties that SDK ${release} declares`, () => {
    const declarations = readFileSync(join(sdk, 'lib/extensions/node.d.ts'), 'utf8');
    const body = declarations.slice(declarations.indexOf(NODE_STATUS)).split('\n}>')[0];
    const declared = [...body.matchAll(/^ {4}(\w+)(\??):/gm)];
    const required = declared.filter(([, , optional]) => !optional).map(([, name]) => name);
    const statuses = readJson(ROOT, 'dist/plugin-manifest.json').extensions.filter(
      ({ type }) => type === NODE_STATUS,
    );
    expect(statuses.length).toBeGreaterThan(0);
    for (const { properties } of statuses) {
      expect(Object.keys(properties)).toEqual(expect.arrayContaining(required));
      expect(declared.map(([, name]) => name)).toEqual(expect.arrayContaining(Object.keys(properties)));
    }
  });
}

// `npm run types` does the same against SDK 4.19.
test("the plugin's source type-checks against SDK 4.22", () => {
  test.slow();
  const tsc = [
    require.resolve('typescript/bin/tsc'),
    '--listFiles',
    '-p',
    join(__dirname, 'tsconfig.sdk-4.22.json'),
  ];
  const { stdout, status } = spawnSync(process.execPath, tsc, { encoding: 'utf8', maxBuffer: Infinity });
  expect(stdout.split('\n').filter((line) => line.includes('error TS'))).toEqual([]);
  expect(status).toBe(0);
  expect(stdout).toContain(
    join(__dirname, 'node_modules/@openshift-console/dynamic-plugin-sdk/lib/lib-core.d.ts'),
  );
});
