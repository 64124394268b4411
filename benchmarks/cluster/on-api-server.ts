/** Puts synthetic objects on a real API server. */
import type { ApiServer } from '../../integration-tests/support/api-server';
import type { KubeObject } from '../../src/model/api/objects';
import { isoTime } from '../../src/model/text/time';
import type { ObjectStore } from '../../src/viewer/server/fake-api/store';

const WRITERS = 8;
const TIME = /"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"/g;

export async function writeAll(
  objects: readonly KubeObject[],
  write: (object: KubeObject) => Promise<unknown>,
): Promise<void> {
  const waiting = [...objects];
  const writer = async (): Promise<void> => {
    for (let object = waiting.pop(); object; object = waiting.pop()) await write(object);
  };
  await Promise.all(Array.from({ length: WRITERS }, writer));
}

/** Writes the store's objects, and then each change in its turn, with their times moved to the server's clock. */
export async function mirror(store: ObjectStore, server: ApiServer): Promise<void> {
  const offset = Date.now() - store.now;
  const shifted = (object: KubeObject): KubeObject =>
    JSON.parse(
      JSON.stringify(object).replace(TIME, (_, time: string) => `"${isoTime(Date.parse(time) + offset)}"`),
    );
  let written = writeAll(Object.values(store.snapshot.objects).flat().map(shifted), server.put);
  store.on('applied', (changes) => {
    const changed = changes.flatMap(({ after }) => (after ? [shifted(after)] : []));
    written = written.then(() => writeAll(changed, server.put));
  });
  await written;
}
