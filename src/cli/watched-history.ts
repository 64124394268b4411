import { joinBlocks } from '../history/recording/blocks';
import { assessRecording, type RecordedHistory } from '../saved/recording-report';
import type { Append } from '../watch/parts';
import { Recorder } from '../watch/recorder';
import type { Session, Sighting } from '../watch/session';
import { note } from './terminal';

/** Records a wait in memory, for its exports. Returns the way to stop, which gives what was watched. */
export function recordInMemory(session: Session): () => Promise<RecordedHistory | undefined> {
  const blocks: Uint8Array[] = [];
  const append: Append = async (part, block) => {
    // One part holds weeks. Only a clock that goes back begins another, and the two cannot be joined.
    blocks.splice(part.blocks - 1, Infinity, block);
    return true;
  };
  const onFailure = (error: unknown): void => note(`The history has a gap: ${(error as Error).message}`);
  const recorder = new Recorder(append, { onFailure });
  const onSighting = (sighting: Sighting): void => void recorder.add(sighting).catch(onFailure);
  const stop = new AbortController();
  // If the pools are refused, the wait says so.
  session.follow({ eager: true, onSighting }, stop.signal).catch(() => undefined);
  return async () => {
    stop.abort();
    await recorder.flush();
    if (blocks.length === 0) return undefined;
    return { ...assessRecording({ name: 'the wait', bytes: joinBlocks(blocks) }).history, caveat: undefined };
  };
}
