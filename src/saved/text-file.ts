import type { Kind } from '../model/api/objects';
import type { Collection } from './collection';
import { countAhead, type Census, type Rereadable } from './count-ahead';
import { Fault, WrongFormat } from './fault';
import { outermostKindIn } from './kind-of';
import type { Role } from './layout';
import { checkObjectCount, LIMITS } from './limits';
import { ObjectReader } from './object-reader';
import { peek } from './sources/bytes';
import { decode, tidied, type Text } from './text/decode';
import { countDocuments, readDocuments } from './text/read-documents';

const LOOKS_LIKE_OBJECTS = /(?:apiVersion|kind|metadata)["']? *:/;
const NO_OBJECTS = 'it holds no Kubernetes objects; save them with "oc get" and use -o yaml';

export const mayHoldObjects = ({ start }: Text): boolean => LOOKS_LIKE_OBJECTS.test(start);

const objectCensus: Census = async (source, tally) => {
  const { head, bytes, close } = await peek(source);
  await countDocuments(tidied(decode(head, bytes).chunks), tally).finally(close);
};

/** Adds a file's objects to the collection, or throws a Fault. Either way, `kinds` receives the kinds it is about. */
export async function readObjects(
  { start, chunks }: Text,
  file: Partial<Rereadable>,
  role: Role & { type: 'objects' },
  collection: Collection,
  kinds: Set<Kind>,
): Promise<void> {
  const reader = new ObjectReader(collection, role.kind, kinds);
  const mostKnown = countAhead(file, LIMITS.objects, objectCensus);
  async function* withinObjectLimit(): AsyncGenerator<string> {
    for await (const chunk of tidied(chunks)) {
      yield chunk;
      checkObjectCount(await mostKnown(reader.pieceCount));
    }
  }
  const remark = await readDocuments(withinObjectLimit(), reader).catch((error: unknown) => {
    // The fault may lie in the very first object.
    const first = kinds.size === 0 && outermostKindIn(start);
    if (first) kinds.add(first);
    throw error;
  });
  if (reader.foundAny) return;
  if (!start.trim()) throw new Fault('it is empty');
  // Any program may write a nodes.json.
  throw remark ?? (role.kind && role.byNameOnly ? new WrongFormat(NO_OBJECTS, 1) : new Fault(NO_OBJECTS, 1));
}
