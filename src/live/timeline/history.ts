import type { Cluster } from '../../model/cluster/types';
import { BlockWriter, joinBlocks, unpackLines } from '../../history/recording/blocks';
import { Decoder } from '../../history/recording/decoder';
import { Encoder } from '../../history/recording/encoder';
import type { Observation } from '../../history/recording/observation';
import { MINUTE, SECOND } from '../../model/text/time';
import { FACT_TABLES } from '../../history/timeline/facts';
import { timelineOfInstant } from '../../history/timeline/one-instant';
import { Timeline } from '../../history/timeline/timeline';
import { messageOf } from '../../feed/errors';
import { Archive } from './archive';
import { inSlices } from '../in-slices';
import type { PartStorage } from './part-storage';
import type { TimelineState } from './store';

interface Observed {
  observation: Observation;
  /** The browser's steady clock. */
  watched: number;
  /** The page was not watching just before. */
  gap: boolean;
}

const SAVE_EVERY = SECOND;
const MOST_QUEUED = 500;
/** API servers' clocks differ by a little. */
const CLOCK_SLACK = 5 * SECOND;

/** Anyone who can use the plugin can read the pools, and `master` lives as long as its cluster. */
function identityOf({ pools }: Cluster): string {
  const pool = pools.find(({ name }) => name === 'master') ?? pools[0];
  return `${pool?.uid} ${pool?.createdAt}`;
}

/** Records what the page sees, and keeps the timeline of it. The timeline is read from the very lines that are saved. */
export class History {
  private readonly archive: Archive;
  private readonly writer = new BlockWriter((block) => this.archive.append(block));
  private timeline = new Timeline();
  private decoder = new Decoder(FACT_TABLES);
  private encoder: Encoder | null = null;
  private cluster: string | null = null;
  private last: Observed | null = null;
  private missed = false;
  private held = false;
  private queued = 0;
  private work: Promise<unknown> = Promise.resolve();
  private saveTimer: ReturnType<typeof setTimeout> | null = null;

  constructor(
    storage: PartStorage,
    private readonly publish: (change: Partial<TimelineState>) => void,
  ) {
    this.archive = new Archive(storage, (unsaved) => publish({ unsaved }));
  }

  /** Resolves once the observation is on the timeline. */
  add(observed: Observed): Promise<void> {
    const overrun = this.queued >= MOST_QUEUED;
    const gap = observed.gap || this.missed;
    this.missed = overrun;
    if (overrun) return Promise.resolve();
    this.queued++;
    return this.inTurn(() => this.record({ ...observed, gap })).finally(() => this.queued--);
  }

  /** Everything that is kept of this cluster, as one recording. */
  recording(): Promise<Uint8Array<ArrayBuffer>> {
    return this.inTurn(async () => {
      this.writer.flush();
      return joinBlocks(await this.archive.read(this.cluster ?? ''));
    });
  }

  /** Starts again from the last observation. */
  clear(): Promise<void> {
    return this.inTurn(async () => {
      this.restart({ forget: true });
      await this.archive.settled();
      if (this.last) await this.record({ ...this.last, gap: true });
    });
  }

  /** Hands over what is still waiting to be saved. */
  flush(): void {
    this.writer.flush();
  }

  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.work.then(job);
    this.work = result.catch(() => undefined);
    return result;
  }

  private restart({ forget }: { forget: boolean }): void {
    this.writer.flush();
    if (forget) this.archive.forget(this.cluster ?? '');
    this.timeline = new Timeline();
    this.decoder = new Decoder(FACT_TABLES);
    this.encoder = null;
  }

  private async load(cluster: string): Promise<void> {
    this.restart({ forget: false });
    this.cluster = cluster;
    this.publish({ watched: null, rewound: null });
    try {
      await inSlices(this.readBlocks(await this.archive.read(cluster)));
    } catch {
      // What cannot be read would spoil every recording saved from now on.
      this.restart({ forget: true });
    }
  }

  private async record(observed: Observed): Promise<void> {
    const { now, cluster } = observed.observation.assessment;
    const identity = identityOf(cluster);
    const isNew = identity !== this.cluster;
    if (isNew) await this.load(identity);
    const lastAt = this.timeline.observed?.to ?? now;
    if (now < lastAt - CLOCK_SLACK) return this.hold(observed);
    const gap = observed.gap || isNew || !this.last || this.held || this.archive.lostPart;
    this.held = false;
    // After a long gap, a new part leaves room for what another tab watched meanwhile.
    if (!this.encoder || this.archive.needsPart || (gap && now - lastAt > MINUTE)) {
      this.writer.flush();
      this.archive.beginPart(identity, Math.max(now, lastAt));
      this.encoder = new Encoder(lastAt);
    }
    try {
      await inSlices(this.writeLines(this.encoder.encode(observed.observation, observed.watched, gap)));
      this.last = observed;
      this.publish({ watched: this.timeline, rewound: null, unrecorded: null });
    } catch (error) {
      this.last = null;
      this.publish({ watched: this.timeline, rewound: null, unrecorded: messageOf(error) });
    }
    if (!this.saveTimer) this.save();
  }

  /** Time only runs forwards in a history. While the clock is back within it, it is kept and nothing is added. */
  private hold(observed: Observed): void {
    const { timeline } = this;
    const { now } = observed.observation.assessment;
    const covers =
      now >= (timeline.observed?.from ?? now) &&
      !timeline.gaps.some(({ from, to }) => from < now && now < to);
    [this.last, this.held] = [observed, true];
    this.publish({
      watched: timeline,
      rewound: { now, timeline: covers ? timeline : timelineOfInstant(observed.observation) },
    });
  }

  /** At once, and then again shortly: blocks pack better when they are not tiny. */
  private save(): void {
    this.writer.flush();
    const { frameCount } = this.timeline;
    this.saveTimer = setTimeout(() => {
      this.saveTimer = null;
      if (this.timeline.frameCount !== frameCount) this.save();
    }, SAVE_EVERY);
  }

  private *readBlocks(blocks: readonly Uint8Array[]): Generator<void> {
    for (const block of blocks) for (const line of unpackLines(block)) yield this.readLine(line);
  }

  private *writeLines(lines: Iterable<string | null>): Generator<void> {
    for (const line of lines) {
      if (line) {
        this.readLine(line);
        this.writer.add(line);
      }
      yield;
    }
  }

  private readLine(line: string): void {
    const frame = this.decoder.read(line);
    if (frame) this.timeline.add(frame);
  }
}
