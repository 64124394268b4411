import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { SECOND } from '../../model/text/time';
import type { Part } from '../../watch/parts';
import type { PartStorage } from './part-storage';

interface Stores extends DBSchema {
  parts: { key: string; value: Part };
  blocks: { key: [part: string, index: number]; value: Uint8Array };
}

const STORES = ['parts', 'blocks'] as const;
const OPENING_LIMIT = 10 * SECOND;
/** Reading more at once would hold up the page. */
const BLOCKS_A_READ = 200;

const open = (): Promise<IDBPDatabase<Stores>> =>
  new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('IndexedDB does not answer')), OPENING_LIMIT);
    openDB<Stores>('pool-progress-history', 1, {
      upgrade: (database) => STORES.forEach((name) => database.createObjectStore(name)),
      blocking: (_ours, _theirs, { target }) => (target as IDBDatabase).close(),
    }).then(resolve, reject);
  });

const blocksOf = ({ id }: Part, from = 0): IDBKeyRange => IDBKeyRange.bound([id, from], [id, Infinity]);

/** Keeps parts in IndexedDB. Every call rejects if the browser refuses storage. */
export function browserStorage(): PartStorage {
  let opened: Promise<IDBPDatabase<Stores>> | undefined;
  const database = (): Promise<IDBPDatabase<Stores>> => (opened ??= open());
  return {
    parts: async () => (await database()).getAll('parts'),
    async append(part, block) {
      const transaction = (await database()).transaction(STORES, 'readwrite');
      const parts = transaction.objectStore('parts');
      if (part.blocks > 1 && !(await parts.count(part.id))) return false;
      const stored = transaction.objectStore('blocks').put(block, [part.id, part.blocks - 1]);
      await Promise.all([parts.put(part, part.id), stored, transaction.done]);
      return true;
    },
    async read(part) {
      const { store } = (await database()).transaction('blocks');
      const all: Uint8Array[] = [];
      for (;;) {
        const some = await store.getAll(blocksOf(part, all.length), BLOCKS_A_READ);
        all.push(...some);
        if (some.length < BLOCKS_A_READ) return all;
      }
    },
    async remove(part) {
      const transaction = (await database()).transaction(STORES, 'readwrite');
      const removed = transaction.objectStore('blocks').delete(blocksOf(part));
      await Promise.all([transaction.objectStore('parts').delete(part.id), removed, transaction.done]);
    },
  };
}
