import { test as base } from '@playwright/test';
import { startApiServer, type ApiServer } from './api-server';

/** Tests that share one API server. Each leaves it running and serving the v1 CRDs. */
export const test = base.extend<object, { api: ApiServer }>({
  api: [
    async ({}, use) => {
      const api = await startApiServer();
      await use(api);
      await api.stop();
    },
    { scope: 'worker', timeout: 240_000 },
  ],
});
