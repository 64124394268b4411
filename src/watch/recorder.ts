import pLimit from 'p-limit';
import { finish } from '../history/finish';
import { BlockWriter, unpackLines } from '../history/recording/blocks';
import { Decoder } from '../history/recording/decoder';
import { Encoder } from '../history/recording/encoder';
import { LIMITS } from '../history/recording/format';
import type { Observation } from '../history/recording/observation';
import type { Sharing } from '../history/recording/rewrite';
import { identityOf } from '../model/cluster/identity';
import { SECOND } from '../model/text/time';
import type { Append, Part } from './parts';
import type { Sighting } from './session';

/** While nothing changes, an instant this often shows that somebody still watches. */
const QUIET = 30 * SECOND;
/** Blocks pack better when they are not tiny. */
const SAVE_EVERY = SECOND;
/** The share of a reader's limits that a part may use. The rest is room for the instant that passes the mark. */
const FULL = 0.8;
/** API servers' clocks differ by a little. */
export const CLOCK_SLACK = 5 * SECOND;
/** Each new try encodes the whole cluster. */
const PAUSE_AFTER_FAILURE = 30 * SECOND;

export interface RecorderOptions extends Sharing {
  /** The storage has failed. The recorder tries again later, in a new part. */
  onFailure(error: unknown): void;
  /** A size far below a reader's limits. Without it, all is read back, and a part ends before a reader would refuse it. */
  partBytes?: number;
  /** Hears every line, also those of quiet instants that are not stored. */
  onLine?(line: string): void;
  /** Runs long work. A page passes one that rests between the steps, and then adds one sighting at a time. */
  run?(work: Iterator<unknown, void>): Promise<void> | void;
}

interface OpenPart {
  part: Part;
  encoder: Encoder;
  decoder: Decoder;
  writer: BlockWriter;
  /** The latest instant, if nothing changed in it and it has not been stored. */
  quietInstant: string[];
  textBytes: number;
  /** A block never reached the storage, so the later ones would make no sense. */
  isBroken: boolean;
}

/** Writes sightings to a storage, in parts that each open as a recording. */
export class Recorder {
  private readonly inTurn = pLimit(1);
  private open: OpenPart | null = null;
  private partsBegun = 0;
  private lastAt = -Infinity;
  private storedAt = -Infinity;
  private failedAt = -Infinity;
  private saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly append: Append,
    private readonly options: RecorderOptions,
  ) {}

  async add(sighting: Sighting<Observation>): Promise<void> {
    if (performance.now() - this.failedAt < PAUSE_AFTER_FAILURE) return;
    const { now, cluster } = sighting.observation.assessment;
    const before = this.open;
    // Time only runs forwards in a part.
    const wentBack = now < this.lastAt - CLOCK_SLACK;
    this.lastAt = wentBack ? now : Math.max(now, this.lastAt);
    const fits = before?.part.cluster === identityOf(cluster) && !wentBack && this.hasRoom(before);
    const open = fits ? before : this.begin(this.newPart(identityOf(cluster)));
    const gap = sighting.gap || Boolean(before?.isBroken);
    try {
      await (this.options.run ?? finish)(this.take({ ...sighting, gap }, open));
    } catch (error) {
      open.isBroken = true;
      throw error;
    }
  }

  /** Goes on in a part that holds `stored`, which must end with a whole block. Throws if that cannot be read. */
  resume(part: Part, stored: Uint8Array): void {
    const open = this.begin(part);
    for (const line of unpackLines(stored)) this.lastAt = this.measure(line, open) ?? this.lastAt;
    open.encoder = new Encoder(this.lastAt, this.options);
  }

  /** Resolves once all that has been added is in the storage. */
  flush(): Promise<void> {
    const { open } = this;
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    open?.quietInstant.splice(0).forEach((line) => this.store(line, open));
    open?.writer.flush();
    return this.inTurn(() => undefined);
  }

  /** The next sighting begins a new part. */
  rotate(): void {
    void this.flush();
    this.open = null;
  }

  private hasRoom({ part, textBytes, decoder, isBroken }: OpenPart): boolean {
    const used = Math.max(part.bytes / LIMITS.fileBytes, textBytes / LIMITS.textBytes, decoder.fullness);
    return !isBroken && used < FULL && part.bytes < (this.options.partBytes ?? Infinity);
  }

  private newPart(cluster: string): Part {
    const id = `${Date.now()}-${String(this.partsBegun++).padStart(6, '0')}-${Math.random().toString(36).slice(2)}`;
    return { id, cluster, startedAt: this.lastAt, writtenAt: 0, blocks: 0, bytes: 0 };
  }

  private begin(part: Part): OpenPart {
    this.rotate();
    const open: OpenPart = {
      part,
      encoder: new Encoder(this.lastAt, this.options),
      decoder: new Decoder(this.options.partBytes ? [] : undefined),
      writer: new BlockWriter((block) => this.write(block, open)),
      quietInstant: [],
      textBytes: 0,
      isBroken: false,
    };
    return (this.open = open);
  }

  private *take({ observation, watched, gap }: Sighting<Observation>, open: OpenPart): Generator<void> {
    const lines: string[] = [];
    for (const line of open.encoder.encode(observation, watched, gap)) {
      yield;
      if (!line) continue;
      lines.push(line);
      this.options.onLine?.(line);
    }
    const isQuiet = lines.length === 1 && !gap;
    // The instant before a change or a gap says until when the old state was seen.
    if (!isQuiet) lines.unshift(...open.quietInstant);
    open.quietInstant = isQuiet && watched - this.storedAt < QUIET ? lines : [];
    if (open.quietInstant.length > 0) return;
    this.storedAt = watched;
    for (const line of lines) yield this.store(line, open);
    // At once, and then again shortly with whatever has come meanwhile.
    if (this.saveTimer) return;
    open.writer.flush();
    this.saveTimer = setTimeout(() => void this.flush(), SAVE_EVERY);
  }

  private store(plain: string, open: OpenPart): void {
    const line = this.options.mask?.line(plain) ?? plain;
    this.measure(line, open);
    open.writer.add(line);
  }

  /** Returns the time of the instant that the line ends, if it ends one. */
  private measure(line: string, open: OpenPart): number | undefined {
    open.textBytes += new TextEncoder().encode(line).length + 1;
    return open.decoder.read(line)?.at;
  }

  private write(block: Uint8Array, open: OpenPart): void {
    const { blocks, bytes } = open.part;
    const part = { ...open.part, writtenAt: Date.now(), blocks: blocks + 1, bytes: bytes + block.length };
    open.part = part;
    void this.inTurn(async () => {
      if (open.isBroken) return;
      const isStored = await this.append(part, block).catch((error: unknown) => {
        this.failedAt = performance.now();
        this.options.onFailure(error);
      });
      if (!isStored) open.isBroken = true;
    });
  }
}
