/** One self-contained recording. Each recorder writes only its own, and a cluster's parts in a row are a recording too. */
export interface Part {
  id: string;
  cluster: string;
  /** On the cluster's clock. */
  startedAt: number;
  /** On our own clock. */
  writtenAt: number;
  blocks: number;
  bytes: number;
}

/** Stores the part's last block. False if the earlier ones are gone, as when another tab has removed them. */
export type Append = (part: Part, block: Uint8Array) => Promise<boolean>;

/** The most that is kept, beside the part that is being written. */
export interface Retention {
  bytes: number;
  parts: number;
  age: number;
}

/** The parts to remove so that the rest stay within bounds: those written longest ago. */
export function surplusOf<Kept extends Pick<Part, 'bytes' | 'writtenAt'>>(
  parts: readonly Kept[],
  most: Retention,
  now: number,
): Kept[] {
  let bytes = 0;
  return [...parts]
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .filter(
      (part, index) =>
        (bytes += part.bytes) > most.bytes || index >= most.parts || now - part.writtenAt > most.age,
    );
}
