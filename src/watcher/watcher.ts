import type { Chat } from '../chat/body';
import { Outbox } from '../chat/outbox';
import { missingNote } from '../feed/missing-note';
import type { Connection } from '../kube/connection';
import { openSession, type Pace } from '../kube/watch-cluster';
import { MINUTE, SECOND } from '../model/text/time';
import { english } from '../model/text/translate';
import { withoutKernelValues } from '../model/withhold/kernel-arguments';
import { outageEvent } from '../watch/events';
import { News } from '../watch/news';
import type { Outage } from '../watch/outage';
import type { Sighting } from '../watch/session';
import { Folder, type Limits } from './folder';
import type { Reading } from './metrics';
import { RolloutRecorder } from './rollout-recorder';
import { type Listening, startServer } from './server';
import { isState, StateFile } from './state-file';

/** Slower than a command's, because it runs for good and nobody waits at a terminal. */
const PACE: Pace = { probeInterval: 10 * SECOND, batchInterval: 250 };
const HOUSEKEEPING = 2 * SECOND;
/** A disk that fails does so at every write. */
const COMPLAIN_EVERY = 10 * MINUTE;
/** So that the limit of size removes a share of the recordings, and never all. */
const FILES_AT_LEAST = 4;

export interface WatcherOptions {
  connection: Connection;
  folder: string;
  keep: Limits;
  listening: Listening;
  chat?: Chat;
  say(text: string): void;
}

/** Follows one cluster until `signal` aborts: it serves metrics, tells a chat, and records each update or rollout. */
export async function runWatcher(options: WatcherOptions, signal: AbortSignal): Promise<void> {
  const { connection, keep, listening, chat, say } = options;
  let complainedAt = -Infinity;
  function onFailure(error: unknown): void {
    if (performance.now() - complainedAt < COMPLAIN_EVERY) return;
    complainedAt = performance.now();
    say(`Something could not be stored. The alerts go on. ${(error as Error).message}`);
  }

  const folder = await Folder.open(options.folder, keep, say);
  const stored = await folder.readState();
  const before = isState(stored) ? stored : undefined;
  let reading: Reading | undefined;
  // Before anything is written: a second watcher that was started by mistake finds the port in use.
  const server = await startServer({ ...listening, connection, store: folder, reading: () => reading, say });
  say(`Watching ${connection.server}, with recordings in ${options.folder}. Listening on ${server.url}`);
  const recorder = new RolloutRecorder({ store: folder, fileBytes: keep.bytes / FILES_AT_LEAST, onFailure });
  await recorder.resume(folder);

  const session = openSession(connection, before?.waits, PACE);
  const unsent = before?.unsent ?? [];
  const state = new StateFile(
    folder,
    () => ({ waits: session.feed.waits.save(), told: news.told, unsent }),
    onFailure,
  );
  const outbox = chat && new Outbox(chat, say, unsent, () => state.save());
  const news: News = new News((item) => {
    // A pod's log is stored.
    if (item.key !== 'outage') say(withoutKernelValues(item.event.text));
    outbox?.tell(item);
  }, before?.told);

  function onSighting({ observation: view }: Sighting): void {
    if (!reading || reading.stale) say(`The cluster has been read. ${missingNote(view, english)}`.trim());
    reading = { assessment: view.assessment, freshAt: Date.now(), stale: false };
    news.onAssessment(view.assessment);
  }

  function onOutage(outage: Outage): void {
    say(outageEvent(outage.cause).text);
    if (reading) reading = { ...reading, stale: true };
    news.onOutage(outage);
  }

  outbox?.send();
  const housekeeping = setInterval(() => {
    void state.save();
    folder.tidy().catch(onFailure);
  }, HOUSEKEEPING);
  try {
    await Promise.all([
      // The recording does not wait for a slow log, as a message does for the cause that the log may hold.
      session.follow({ eager: true, onSighting: (sighting) => recorder.add(sighting) }, signal),
      session.follow({ onSighting, onOutage }, signal),
    ]);
  } finally {
    clearInterval(housekeeping);
    news.close();
    server.close();
    await Promise.all([recorder.close(), outbox?.close()]);
    await state.save();
  }
}
