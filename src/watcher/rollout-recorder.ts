import type { Observation } from '../history/recording/observation';
import { identityOf } from '../model/cluster/identity';
import { DAY, MINUTE } from '../model/text/time';
import type { Sighting } from '../watch/session';
import type { Folder } from './folder';
import { OpenRecording, type RecordingOptions } from './open-recording';
import { isBusy, releaseUnderWay } from './work';

/** Work that begins sooner than this after the last belongs with it. */
const REST = 10 * MINUTE;
/** The limit of age spares a recording that goes on, as on a cluster that stays degraded. */
const LONGEST = 7 * DAY;

/** Makes one recording of each update or rollout, and none of a cluster at rest. */
export class RolloutRecorder {
  private open: OpenRecording | undefined;
  private previous: Sighting<Observation> | undefined;
  private closing: Promise<void> = Promise.resolve();

  constructor(private readonly options: RecordingOptions) {}

  /** Takes up the recording that the last watcher left unfinished. */
  async resume(folder: Folder): Promise<void> {
    const { onFailure } = this.options;
    const unfinished = folder.list().filter(({ summary }) => summary.ongoing);
    const last = unfinished.at(-1);
    try {
      if (last) this.open = OpenRecording.resume(last, await folder.reopen(last), this.options);
    } catch (error) {
      onFailure(error);
    }
    for (const { file, summary } of this.open ? unfinished.slice(0, -1) : unfinished)
      await folder.describe(file, { ...summary, ongoing: false }).catch(onFailure);
  }

  add(sighting: Sighting<Observation>): void {
    const { assessment } = sighting.observation;
    const release = releaseUnderWay(assessment);
    if (this.open) {
      const { summary } = this.open;
      const isOtherUpdate = release !== null && release !== summary.release;
      const isOtherCluster = identityOf(assessment.cluster) !== summary.cluster;
      if (isOtherUpdate || isOtherCluster || assessment.now - summary.from > LONGEST) this.end();
    }
    if (!this.open && isBusy(assessment)) {
      // From the instant before, so that the start itself is seen.
      this.open = OpenRecording.begin((this.previous ?? sighting).observation, release, this.options);
      if (this.previous) this.open.add({ ...this.previous, gap: true });
    }
    this.open?.add(sighting);
    if (this.open && assessment.now - this.open.summary.to > REST) this.end();
    this.previous = sighting;
  }

  /** Resolves once everything is stored. */
  async close(): Promise<void> {
    await Promise.all([this.closing, this.open?.close({ ended: false })]);
  }

  private end(): void {
    this.closing = Promise.all([this.closing, this.open?.close({ ended: true })]).then(() => undefined);
    this.open = undefined;
  }
}
