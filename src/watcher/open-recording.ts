import type { Observation } from '../history/recording/observation';
import { ALL_KINDS } from '../model/api/kinds';
import type { Kind } from '../model/api/objects';
import { unique } from '../model/basics/collections';
import { identityOf } from '../model/cluster/identity';
import { MB } from '../model/text/size';
import { isoTime, SECOND } from '../model/text/time';
import type { Part } from '../watch/parts';
import { Recorder } from '../watch/recorder';
import type { Sighting } from '../watch/session';
import { type KeptRecording, RECORDING_ENDING, type RecordingStore } from './folder';
import { NodeTimer } from './node-timer';
import { rightsTo } from './rights';
import type { Summary } from './stored';
import { busyPools, isBusy } from './work';

/** How far a summary's times may lag. Anything else that is new in it is stored before the block that shows it. */
const DESCRIBE_EVERY = 10 * SECOND;
/** Three times an eight-hour update of 2,000 nodes, and so far below a reader's limits that nothing need be read back. */
const LARGEST_FILE = 16 * MB;

export interface RecordingOptions {
  store: RecordingStore;
  /** A recording goes on in another file at this size, if not sooner. */
  fileBytes: number;
  onFailure(error: unknown): void;
}

const distinct = <T>(items: T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

/** Logs are read from pods. */
const kindsIn = ({ snapshot: { objects, logs = {} } }: Observation): Kind[] =>
  ALL_KINDS.filter((kind) => objects[kind]?.length || (kind === 'Pod' && Object.keys(logs).length > 0));

/** The recording of one update or rollout, and its summary. */
export class OpenRecording {
  private readonly recorder: Recorder;
  private readonly timer: NodeTimer;
  /** The recorder's part, and the file that takes it. */
  private writing: { part: string; file: string } | undefined;
  private described = { at: -Infinity, facts: '' };
  private kinds = '';

  constructor(
    readonly summary: Summary,
    private readonly options: RecordingOptions,
  ) {
    this.timer = new NodeTimer(summary.nodeTimes);
    this.recorder = new Recorder((part, block) => this.append(part, block), {
      partBytes: Math.min(options.fileBytes, LARGEST_FILE),
      onFailure: options.onFailure,
      onLine: (line) => this.timer.read(line),
    });
  }

  static begin(
    { assessment }: Observation,
    release: string | null,
    options: RecordingOptions,
  ): OpenRecording {
    const { now, cluster } = assessment;
    const nothingYet = { pools: [], errors: [], rights: [], nodeTimes: [] };
    const summary = {
      cluster: identityOf(cluster),
      release,
      from: now,
      to: now,
      ongoing: true,
      ...nothingYet,
    };
    return new OpenRecording(summary, options);
  }

  /** Goes on in a file that holds `stored`. Throws if that is damaged. */
  static resume(
    { file, summary, writtenAt }: KeptRecording,
    stored: Uint8Array,
    options: RecordingOptions,
  ): OpenRecording {
    const recording = new OpenRecording({ ...summary }, options);
    recording.writing = { part: file, file };
    const { cluster, from: startedAt } = summary;
    recording.recorder.resume(
      { id: file, cluster, startedAt, writtenAt, blocks: 1, bytes: stored.length },
      stored,
    );
    return recording;
  }

  add(sighting: Sighting<Observation>): void {
    this.summarise(sighting.observation);
    this.recorder.add(sighting).catch(this.options.onFailure);
  }

  /** Resolves once everything is stored. Unless it has ended, the next watcher goes on with it. */
  async close({ ended }: { ended: boolean }): Promise<void> {
    await this.recorder.flush();
    if (this.writing) await this.describe(this.writing.file, !ended).catch(this.options.onFailure);
  }

  private summarise(observation: Observation): void {
    const { summary } = this;
    const { assessment } = observation;
    if (isBusy(assessment)) summary.to = assessment.now;
    summary.pools = unique([...summary.pools, ...busyPools(assessment).map(({ name }) => name)]);
    for (const { id, title, severity } of assessment.findings) {
      if (severity === 'error' && !summary.errors.some((known) => known.id === id))
        summary.errors = [...summary.errors, { id, title }];
    }
    const kinds = kindsIn(observation);
    if (kinds.join() === this.kinds) return;
    this.kinds = kinds.join();
    const reads = kinds.flatMap(rightsTo).filter(({ verb }) => verb !== 'watch');
    summary.rights = distinct([...summary.rights, ...reads]);
  }

  private async append(part: Part, block: Uint8Array): Promise<boolean> {
    const file = this.writing?.part === part.id ? this.writing.file : await this.beginFile(part);
    const { pools, errors, rights } = this.summary;
    const facts = [file, pools.length, errors.length, rights.length].join();
    if (facts !== this.described.facts || performance.now() - this.described.at >= DESCRIBE_EVERY) {
      await this.describe(file, true);
      this.described = { at: performance.now(), facts };
    }
    await this.options.store.append(file, block);
    return true;
  }

  private async beginFile({ id, startedAt }: Part): Promise<string> {
    const { summary, writing } = this;
    const full = this.options.store.list().find(({ file }) => file === writing?.file);
    // The node times move on to the next file, so that none counts twice.
    const ended = full && { ...full.summary, ongoing: false, nodeTimes: [] };
    if (ended) await this.options.store.describe(full.file, ended).catch(this.options.onFailure);
    summary.from = startedAt;
    const what =
      summary.release === null
        ? 'rollout'
        : `update-${summary.release.replace(/[^\w.-]/g, '_').slice(0, 80)}`;
    const stem = `${isoTime(startedAt).replace(/[-:]/g, '')}-${what}`;
    const taken = this.options.store.list().filter(({ file }) => file.startsWith(stem)).length;
    const file = `${stem}${taken > 0 ? `-${taken + 1}` : ''}${RECORDING_ENDING}`;
    this.writing = { part: id, file };
    return file;
  }

  private describe(file: string, ongoing: boolean): Promise<void> {
    return this.options.store.describe(file, { ...this.summary, ongoing, nodeTimes: this.timer.times() });
  }
}
