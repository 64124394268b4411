import { lastUpTo } from '../../model/basics/collections';
import { english, type Translate } from '../../model/text/translate';
import { finish } from '../finish';
import { FACT_TABLES } from '../timeline/facts';
import { Restater } from '../timeline/restate';
import { Timeline } from '../timeline/timeline';
import type { Frame, Observation } from './observation';
import { readFrames } from './read-frames';
import { Replayer } from './replayer';
import { Stretches } from './stretches';

export interface Instant extends Pick<Frame, 'at' | 'gap'> {
  changesLanes: boolean;
}

/** An open recording, which can give any of its instants. */
export class Recording {
  readonly frames: Instant[] = [];
  /** From the first instant to the last. */
  readonly timeline = new Timeline();
  /** The recorder was stopped in the middle of a write. */
  cutShort = false;
  private readonly stretches = new Stretches();
  private readonly replayer = new Replayer();
  private readonly restater = new Restater();
  private partial = new Timeline();

  constructor(readonly bytes: Uint8Array) {}

  addLine(line: string, frame: Frame | null): void {
    this.stretches.newest.addLine(line);
    if (frame) this.addFrame(frame);
  }

  private addFrame({ changes, ...stamp }: Frame): void {
    const index = this.frames.length;
    const instant = { at: stamp.at, gap: stamp.gap, changesLanes: false };
    this.frames.push(instant);
    this.stretches.newest.addChanges(index, changes);
    const laneFrame = {
      ...stamp,
      changes: new Map([...changes].filter(([name]) => FACT_TABLES.includes(name))),
    };
    this.restater.restate(laneFrame, changes.has('logs'), () => this.replay(index, english));
    instant.changesLanes = laneFrame.changes.size > 0;
    this.timeline.add(laneFrame);
    this.stretches.endFrame(laneFrame);
  }

  /** The last frame at or before `time`, or -1. */
  frameAt(time: number): number {
    return lastUpTo(this.frames, time, ({ at }) => at);
  }

  /** The nearest frame in a direction at which a lane's facts changed, else the frame at that end. */
  changeFrom(index: number, direction: 1 | -1): number {
    let found = index;
    while (this.frames[found + direction]) {
      found += direction;
      if (this.frames[found]?.changesLanes) break;
    }
    return found;
  }

  /** The timeline as it stood at a frame. A later call may move the same object on. */
  timelineAt(index: number): Timeline {
    if (index === this.frames.length - 1) return this.timeline;
    if (this.partial.frameCount > index + 1) this.partial = new Timeline();
    for (const frame of this.stretches.laneFrames(this.partial.frameCount, index)) this.partial.add(frame);
    return this.partial;
  }

  /** What the watcher knew at a frame, assessed at `now` or else at the frame's own time. */
  replay(index: number, t: Translate, now = this.frames[index]?.at ?? 0): Required<Observation> {
    const stretch = this.stretches.withFrame(index);
    return this.replayer.observe((table) => stretch.entries(table, index), now, t);
  }
}

/** Reads a recording a line at a time: the caller may rest at each step. */
export function* readRecording(bytes: Uint8Array): Generator<void, Recording> {
  const recording = new Recording(bytes);
  const { cutShort } = yield* readFrames(bytes, (line, frame) => recording.addLine(line, frame));
  recording.cutShort = cutShort;
  return recording;
}

export const openRecording = (bytes: Uint8Array): Recording => finish(readRecording(bytes));
