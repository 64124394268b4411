/** No container engine runs in CI, so a stand-in takes its arguments and does what the console would do first. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { freePort } from '../support/api-server/programs';
import { run } from '../support/run-program';
import { test } from '../support/with-api-server';

const ENGINE = `#!/bin/sh
echo "arguments: $*"
echo "listens: $BRIDGE_LISTEN"
curl="curl --silent --show-error --fail --noproxy * --retry 60 --retry-delay 1 --retry-connrefused"
set -f
$curl --insecure --header "Authorization: Bearer $BRIDGE_K8S_AUTH_BEARER_TOKEN" "$BRIDGE_K8S_MODE_OFF_CLUSTER_ENDPOINT/api/v1/nodes"
$curl "\${BRIDGE_PLUGINS#pool-progress=}/plugin-manifest.json?cacheBuster=1"
`;

test('start:console gives the console your login and the plugin, on loopback only', async ({ api }) => {
  test.skip(
    process.platform !== 'linux',
    'Elsewhere the plugin has an address that only a container can resolve.',
  );
  const engine = join(api.folder, 'engine');
  writeFileSync(engine, ENGINE, { mode: 0o700 });
  const env = { CONTAINER_ENGINE: engine, PLUGIN_PORT: String(await freePort()), CONSOLE_PORT: '9000' };
  const start = (KUBECONFIG: string) =>
    run('bash', ['scripts/start-console.sh'], { env: { ...env, KUBECONFIG } });

  const { code, stdout } = await start(api.kubeconfig.admin);
  expect(code).toBe(0);
  expect(stdout).toContain('listens: http://127.0.0.1:9000');
  expect(stdout).toMatch(/arguments: run .*--env BRIDGE_K8S_AUTH_BEARER_TOKEN .*origin-console/);
  expect(stdout).toMatch(/NodeList[^]*"loadScripts"/);
  expect(stdout).not.toContain(api.tokens.admin);

  expect(await start(api.writeKubeconfig({}))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('oc login'),
  });
});
