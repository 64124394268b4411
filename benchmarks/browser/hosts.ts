/** What shows the built bundle to the browser. */
import { resolve } from 'node:path';
import { startApiServer } from '../../integration-tests/support/api-server';
import { freePort, startProgram, until } from '../../integration-tests/support/api-server/programs';
import { createFakeApi } from '../../src/viewer/server/fake-api/fake-api';
import type { ObjectStore } from '../../src/viewer/server/fake-api/store';
import { startViewer, type Viewer } from '../../src/viewer/server/start-viewer';
import { mirror } from '../cluster/on-api-server';

export type Host = (store: ObjectStore) => Promise<Viewer>;

export const viewer: Host = (store) =>
  startViewer({
    port: 0,
    packageFolder: process.cwd(),
    backend: createFakeApi(store),
    source: { kind: 'cluster', name: 'a synthetic cluster' },
  });

/** `folder` is a built checkout of openshift/console. It runs with no login, on a real API server, all on loopback. */
export const realConsole =
  (folder: string): Host =>
  async (store) => {
    // A bare server's cache refuses the console's own watch of the ClusterVersion, over and over.
    const server = await startApiServer({ watchCache: false });
    await mirror(store, server);
    const plugin = await viewer(store);
    const url = `http://127.0.0.1:${await freePort()}`;
    const bridge = startProgram(
      resolve(folder, 'bin/bridge'),
      [
        `--listen=${url}`,
        '--user-auth=disabled',
        '--user-settings-location=localstorage',
        '--k8s-mode=off-cluster',
        `--k8s-mode-off-cluster-endpoint=${server.url}`,
        '--k8s-mode-off-cluster-skip-verify-tls',
        `--k8s-auth-bearer-token=${server.tokens.admin}`,
        `--plugins=pool-progress=${plugin.url}/api/plugins/pool-progress/`,
        '--i18n-namespaces=plugin__pool-progress',
      ],
      folder,
    );
    await until('the console', async () => (await fetch(url)).ok, bridge);
    return {
      url,
      async close() {
        await bridge.stop();
        await plugin.close();
        await server.stop();
      },
    };
  };
