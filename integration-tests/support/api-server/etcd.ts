import { join } from 'node:path';
import { freePort, startProgram, until, type Program } from './programs';

const base64 = (text: string) => Buffer.from(text).toString('base64');

export async function createEtcd(folder: string) {
  const url = `http://127.0.0.1:${await freePort()}`;
  const peerUrl = `http://127.0.0.1:${await freePort()}`;
  let program: Program | undefined;

  async function call(method: string, body: object) {
    const response = await fetch(`${url}/v3/kv/${method}`, { method: 'POST', body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`etcd ${method}: ${await response.text()}`);
    return response.json();
  }
  const write = (key: string, value: string) => call('put', { key: base64(key), value: base64(value) });

  return {
    url,
    write,
    async read(key: string) {
      const { kvs } = await call('range', { key: base64(key) });
      if (!kvs) throw new Error(`etcd has no ${key}`);
      return Buffer.from(kvs[0].value, 'base64').toString();
    },
    async start() {
      program = startProgram('etcd', [
        `--data-dir=${join(folder, 'etcd')}`,
        `--listen-client-urls=${url}`,
        `--advertise-client-urls=${url}`,
        `--listen-peer-urls=${peerUrl}`,
        `--initial-advertise-peer-urls=${peerUrl}`,
        `--initial-cluster=default=${peerUrl}`,
      ]);
      await until('etcd', () => call('range', { key: base64('/') }).then(Boolean), program);
    },
    stop: async () => program?.stop(),
    /** Forgets every revision from which a watch could resume. */
    async compact() {
      await write('/compaction', '1');
      await write('/compaction', '2');
      const { header } = await write('/compaction', '3');
      await call('compaction', { revision: header.revision, physical: true });
    },
  };
}
