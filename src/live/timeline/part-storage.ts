import type { Append, Part } from '../../watch/parts';

/** Where the browser's history is kept. */
export interface PartStorage {
  parts(): Promise<Part[]>;
  append: Append;
  read(part: Part): Promise<Uint8Array[]>;
  remove(part: Part): Promise<void>;
}

export function memoryStorage(): PartStorage {
  const kept = new Map<string, { part: Part; blocks: Uint8Array[] }>();
  return {
    parts: async () => [...kept.values()].map(({ part }) => part),
    async append(part, block) {
      const blocks = part.blocks === 1 ? [] : kept.get(part.id)?.blocks;
      if (!blocks) return false;
      blocks.push(block);
      kept.set(part.id, { part, blocks });
      return true;
    },
    read: async ({ id }) => [...(kept.get(id)?.blocks ?? [])],
    remove: async ({ id }) => void kept.delete(id),
  };
}

/** Never rejects. Once `first` fails it says so and writes to memory, and what `first` still gives can be read. */
export function withFallback(first: PartStorage, onFailure: (error: unknown) => void): PartStorage {
  const memory = memoryStorage();
  let hasFailed = false;
  const or =
    <T>(answer: T) =>
    (error: unknown): T => {
      if (!hasFailed) onFailure(error);
      hasFailed = true;
      return answer;
    };
  return {
    parts: async () => [...(await first.parts().catch(or([]))), ...(await memory.parts())],
    append: (part, block) =>
      hasFailed ? memory.append(part, block) : first.append(part, block).catch(or(false)),
    read: async (part) => [...(await first.read(part).catch(or([]))), ...(await memory.read(part))],
    remove: (part) => memory.remove(part).then(() => first.remove(part).catch(or(undefined))),
  };
}
