import { compareText } from '../../model/collections';
import { messageOf } from '../errors';
import { FULL_PART, memoryShelf, surplusOf, type Part, type Shelf } from './shelf';

/** The stored side of the history. When the browser's storage fails, it says so and goes on in memory. */
export class Archive {
  /** The one in use comes last. */
  private readonly shelves: Shelf[];
  private part: Part | null = null;
  private writes: Promise<void> = Promise.resolve();
  private partsBegun = 0;

  constructor(
    private shelf: Shelf,
    private readonly onFailure: (cause: string) => void,
  ) {
    this.shelves = [shelf];
  }

  /** There is no open part, or it is full: the next lines must start from nothing. */
  get needsPart(): boolean {
    return !this.part || this.part.bytes >= FULL_PART;
  }

  /** The end of the open part never reached the shelf. */
  get lostPart(): boolean {
    return !this.part;
  }

  beginPart(cluster: string, startedAt: number): void {
    const id = `${Date.now()}-${String(this.partsBegun++).padStart(6, '0')}-${Math.random().toString(36).slice(2)}`;
    this.part = { id, cluster, startedAt, writtenAt: 0, blocks: 0, bytes: 0 };
    this.write(async (shelf) => {
      for (const part of surplusOf(await shelf.parts(), Date.now())) await shelf.remove(part);
    });
  }

  append(block: Uint8Array): void {
    if (!this.part) return;
    const { blocks, bytes } = this.part;
    const part = (this.part = {
      ...this.part,
      writtenAt: Date.now(),
      blocks: blocks + 1,
      bytes: bytes + block.length,
    });
    this.write(async (shelf) => {
      if (!(await shelf.append(part, block)) && this.part?.id === part.id) this.part = null;
    });
  }

  /** The blocks of a cluster's history, in order. */
  async read(cluster: string): Promise<Uint8Array[]> {
    await this.writes;
    const found: [Part, Uint8Array[]][] = [];
    for (const shelf of [...this.shelves]) {
      try {
        for (const part of await shelf.parts())
          if (part.cluster === cluster) found.push([part, await shelf.read(part)]);
      } catch (error) {
        this.fail(shelf, error);
      }
    }
    return found
      .sort(([a], [b]) => a.startedAt - b.startedAt || compareText(a.id, b.id))
      .flatMap(([, blocks]) => blocks);
  }

  forget(cluster: string): void {
    this.part = null;
    for (const shelf of this.shelves) {
      this.write(async () => {
        for (const part of await shelf.parts()) if (part.cluster === cluster) await shelf.remove(part);
      }, shelf);
    }
  }

  /** Resolves once every write so far has ended. */
  settled(): Promise<void> {
    return this.writes;
  }

  private write(work: (shelf: Shelf) => Promise<void>, only?: Shelf): void {
    this.writes = this.writes.then(() => {
      const shelf = only ?? this.shelf;
      return work(shelf).catch((error: unknown) => this.fail(shelf, error));
    });
  }

  private fail(shelf: Shelf, error: unknown): void {
    if (shelf !== this.shelf) return;
    this.shelves.push((this.shelf = memoryShelf()));
    this.part = null;
    this.onFailure(messageOf(error));
  }
}
