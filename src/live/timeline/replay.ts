import { ALL_KINDS } from '../../model/api/kinds';
import { joinBlocks } from '../../history/recording/blocks';
import { checkFileSize } from '../../history/recording/format';
import { readRecording, type Recording } from '../../history/recording/recording';
import type { Translate } from '../../model/text/translate';
import { UserError } from '../../model/basics/user-error';
import type { ClusterView } from '../../feed/cluster-view';
import { messageOf } from '../../feed/errors';
import { inSlices } from '../in-slices';
import { pageHistory } from './page-history';
import { publish, type Replay } from './store';

function viewAt(recording: Recording, index: number, t: Translate): ClusterView {
  const { sources: unread, ...observation } = recording.replay(index, t);
  const sources = Object.fromEntries(ALL_KINDS.map((kind) => [kind, unread[kind] ?? { status: 'ready' }]));
  return { ...observation, sources: sources as ClusterView['sources'], stale: null, replay: true };
}

export interface RecordingSource extends Pick<Replay, 'name' | 'path'> {
  bytes: Uint8Array;
}

export async function sourceOfFile(file: File): Promise<RecordingSource> {
  checkFileSize(file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export const historySource = async (t: Translate): Promise<RecordingSource> => ({
  name: t('this browser’s history'),
  bytes: await pageHistory.recording(),
});

/** Puts an instant of a recording on every page: the one at `time`, else the last. */
async function startReplay(source: RecordingSource, t: Translate, time = Infinity): Promise<void> {
  const { bytes, ...origin } = source;
  const recording = await inSlices(readRecording(bytes));
  const at = (index: number): Replay => {
    const view = viewAt(recording, index, t);
    return { ...origin, recording, index, view, timeline: recording.timelineAt(index), problem: null, seek };
  };
  function seek(index: number): void {
    try {
      replay = at(Math.max(0, Math.min(index, recording.frames.length - 1)));
    } catch (error) {
      replay = { ...replay, problem: messageOf(error) };
    }
    publish({ replay });
  }
  let replay = at(Math.max(0, recording.frameAt(time)));
  publish({ replay, comparison: null });
}

export const replayFile = async (file: File, t: Translate): Promise<void> =>
  startReplay(await sourceOfFile(file), t);

/** Goes to a time in the open recording, or else in this browser's history, which goes on being recorded. */
export async function showMoment(replay: Replay | null, time: number, t: Translate): Promise<void> {
  if (replay) replay.seek(replay.recording.frameAt(time));
  else await startReplay(await historySource(t), t, time);
}

/** Anyone can send a link, so it may name only a path on the page's own server. */
export async function sourceOfPath(path: string, t: Translate): Promise<RecordingSource> {
  const { origin } = window.location;
  const url = /^\/(?![/\\\s])/.test(path) ? new URL(path, origin) : null;
  if (url?.origin !== origin)
    throw new UserError(t('The address of a recording must be a path on this server.'));
  const response = await fetch(url, { redirect: 'error' });
  if (!response.ok || !response.body) {
    const { message = '' } = ((await response.json().catch(() => null)) ?? {}) as { message?: string };
    const answered = t('The server answered {{status}} for {{path}}.', {
      status: response.status,
      path: url.pathname,
    });
    throw new UserError(`${answered} ${message}`.trim());
  }
  const reader = response.body.getReader();
  const pieces: Uint8Array[] = [];
  try {
    for (let size = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
      checkFileSize((size += piece.value.length));
      pieces.push(piece.value);
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
  return { name: url.searchParams.get('name') ?? path, path, bytes: joinBlocks(pieces) };
}

export const replayPath = async (path: string, t: Translate): Promise<void> =>
  startReplay(await sourceOfPath(path, t), t);
