import pLimit from 'p-limit';
import { messageOf } from '../../feed/errors';
import { joinBlocks, unpackLines } from '../../history/recording/blocks';
import { Decoder } from '../../history/recording/decoder';
import type { Observation } from '../../history/recording/observation';
import { FACT_TABLES } from '../../history/timeline/facts';
import { timelineOfInstant } from '../../history/timeline/one-instant';
import { Timeline } from '../../history/timeline/timeline';
import { compareText } from '../../model/basics/collections';
import { identityOf } from '../../model/cluster/identity';
import { MB } from '../../model/text/size';
import { DAY, MINUTE } from '../../model/text/time';
import { type Part, type Retention, surplusOf } from '../../watch/parts';
import { CLOCK_SLACK, Recorder } from '../../watch/recorder';
import type { Sighting } from '../../watch/session';
import { inSlices } from '../in-slices';
import { type PartStorage, withFallback } from './part-storage';
import type { TimelineState } from './store';

export const RETENTION: Retention = { bytes: 40 * MB, parts: 200, age: 7 * DAY };
const MOST_QUEUED = 500;

/** Records what the page sees, and keeps the timeline of it. The timeline is read from the very lines that are recorded. */
export class History {
  private readonly storage: PartStorage;
  private readonly recorder: Recorder;
  private timeline = new Timeline();
  private decoder = new Decoder(FACT_TABLES);
  private cluster: string | null = null;
  private last: Sighting<Observation> | null = null;
  /** A sighting was left out, so the next follows a gap. */
  private missed = false;
  private readonly inTurn = pLimit(1);

  constructor(
    storage: PartStorage,
    private readonly publish: (change: Partial<TimelineState>) => void,
  ) {
    const onFailure = (error: unknown): void => publish({ unsaved: messageOf(error) });
    this.storage = withFallback(storage, onFailure);
    this.recorder = new Recorder((part, block) => this.append(part, block), {
      onFailure,
      partBytes: 8 * MB,
      onLine: (line) => this.readLine(line),
      run: inSlices,
    });
  }

  /** Resolves once the sighting is on the timeline. */
  add(sighting: Sighting<Observation>): Promise<void> {
    if (this.inTurn.pendingCount < MOST_QUEUED) return this.inTurn(() => this.record(sighting));
    return this.inTurn(() => void (this.missed = true));
  }

  /** Everything that is kept of this cluster, as one recording. */
  recording(): Promise<Uint8Array<ArrayBuffer>> {
    return this.inTurn(async () => joinBlocks(await this.storedBlocks()));
  }

  /** Starts again from the last sighting. */
  clear(): Promise<void> {
    return this.inTurn(async () => {
      await this.forget();
      if (this.last) await this.record(this.last);
    });
  }

  /** Hands over what is still waiting to be saved. */
  flush(): void {
    void this.recorder.flush();
  }

  private async append(part: Part, block: Uint8Array): Promise<boolean> {
    const surplus = part.blocks === 1 ? surplusOf(await this.storage.parts(), RETENTION, Date.now()) : [];
    for (const old of surplus) await this.storage.remove(old);
    return this.storage.append(part, block);
  }

  private async storedParts(): Promise<Part[]> {
    await this.recorder.flush();
    return (await this.storage.parts())
      .filter(({ cluster }) => cluster === this.cluster)
      .sort((a, b) => a.startedAt - b.startedAt || compareText(a.id, b.id));
  }

  private async storedBlocks(): Promise<Uint8Array[]> {
    return (await Promise.all((await this.storedParts()).map(this.storage.read))).flat();
  }

  private restart(): void {
    this.recorder.rotate();
    this.timeline = new Timeline();
    this.decoder = new Decoder(FACT_TABLES);
    this.missed = true;
  }

  private async forget(): Promise<void> {
    this.restart();
    for (const part of await this.storedParts()) await this.storage.remove(part);
  }

  private async load(cluster: string): Promise<void> {
    this.restart();
    this.cluster = cluster;
    this.publish({ watched: null, rewound: null });
    // What cannot be read would spoil every recording saved from now on.
    await inSlices(this.readBlocks(await this.storedBlocks())).catch(() => this.forget());
  }

  private async record(sighting: Sighting<Observation>): Promise<void> {
    const { now, cluster } = sighting.observation.assessment;
    if (identityOf(cluster) !== this.cluster) await this.load(identityOf(cluster));
    const lastAt = this.timeline.observed?.to ?? now;
    const gap = sighting.gap || this.missed;
    this.last = sighting;
    this.missed = now < lastAt - CLOCK_SLACK;
    if (this.missed) return this.showRewound(sighting.observation);
    // After a long gap, a new part leaves room for what another tab watched meanwhile.
    if (gap && now - lastAt > MINUTE) this.recorder.rotate();
    const unrecorded = await this.recorder.add({ ...sighting, gap }).then(() => null, messageOf);
    this.publish({ watched: this.timeline, rewound: null, unrecorded });
  }

  /** Time only runs forwards in a history. While the clock is back within it, it is kept and nothing is added. */
  private showRewound(observation: Observation): void {
    const { timeline } = this;
    const { now } = observation.assessment;
    const covers =
      now >= (timeline.observed?.from ?? now) &&
      !timeline.gaps.some(({ from, to }) => from < now && now < to);
    this.publish({
      watched: timeline,
      rewound: { now, timeline: covers ? timeline : timelineOfInstant(observation) },
    });
  }

  private *readBlocks(blocks: readonly Uint8Array[]): Generator<void> {
    for (const block of blocks) for (const line of unpackLines(block)) yield this.readLine(line);
  }

  private readLine(line: string): void {
    const frame = this.decoder.read(line);
    if (frame) this.timeline.add(frame);
  }
}
