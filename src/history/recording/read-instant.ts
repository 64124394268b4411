/** One instant of a recording, read in one pass that keeps no other. */
import type { Assessment } from '../../model/assessment/assessment';
import { UserError } from '../../model/basics/user-error';
import { isoTime, SECOND } from '../../model/text/time';
import { english } from '../../model/text/translate';
import { finish } from '../finish';
import { Restater } from '../timeline/restate';
import { Timeline } from '../timeline/timeline';
import { applyChanges, type Changes, type Frame } from './observation';
import { readFrames } from './read-frames';
import { Replayer } from './replayer';

interface RecordedInstant {
  assessment: Assessment;
  /** Up to that instant, and to the recording's end. */
  timeline: Timeline;
  whole: Timeline;
  cutShort: boolean;
}

function checkWasRecorded(now: number, timeline: Timeline, whole: Timeline): void {
  const { from = 0, to = 0 } = whole.observed ?? {};
  if (!timeline.observed || now > to) {
    throw new UserError(
      `${isoTime(now)} is outside the recording, which runs from ${isoTime(from)} to ${isoTime(to)}.`,
    );
  }
  const gap = whole.gaps.find((each) => each.from === timeline.observed?.to && now > each.from);
  if (gap) throw new UserError(`Nothing was recorded between ${isoTime(gap.from)} and ${isoTime(gap.to)}.`);
}

/** The last instant, or the one at `now`. */
export function readInstant(bytes: Uint8Array, now?: number): RecordedInstant {
  // Times are printed in whole seconds, and a printed time must be one that can be asked for.
  const until = (now ?? Infinity) + SECOND - 1;
  const tables: Changes = new Map();
  const replayer = new Replayer();
  const restater = new Restater();
  const observe = (at: number): ReturnType<Replayer['observe']> =>
    replayer.observe((name) => [...(tables.get(name) ?? [])], at, english);
  const whole = new Timeline();
  const timeline = now === undefined ? whole : new Timeline();
  let assessment: Assessment | undefined;

  function add(frame: Frame): void {
    if (now !== undefined && frame.at > until) assessment ??= observe(now).assessment;
    applyChanges(tables, frame.changes);
    restater.restate(frame, frame.changes.has('logs'), () => observe(frame.at));
    whole.add(frame);
    if (timeline !== whole && frame.at <= until) timeline.add(frame);
  }

  const { cutShort } = finish(readFrames(bytes, (_, frame) => frame && add(frame)));
  if (now !== undefined) checkWasRecorded(now, timeline, whole);
  assessment ??= observe(now ?? whole.observed?.to ?? 0).assessment;
  return { assessment, timeline, whole, cutShort };
}
