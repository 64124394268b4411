/** Connects a wait to everyone who follows it: the terminal or log, `--events` and `--webhook`. */
import { Outbox } from '../chat/outbox';
import { toReport } from '../model/report/to-report';
import { isoTime, SECOND } from '../model/text/time';
import { News } from '../watch/news';
import type { WaitListener } from '../watch/until-done';
import type { Wait } from './wait-options';
import { liveProgress, loggedProgress } from './wait-progress';

/** How long the end of the command waits for what is still unsent. */
const LAST_CHANCE = 20 * SECOND;

/** `context` names one cluster among several, whose lines then share the screen. */
export function openOutputs(
  { duration, events, webhook: url, errorsOnly }: Wait,
  server: string,
  context?: string,
): WaitListener & { close(): Promise<void> } {
  const { stderr, env } = process;
  // Events that reach the same screen, directly or through a pipe, would tear the bars.
  const isLive = stderr.isTTY && env.TERM !== 'dumb' && !env.CI && !events && context === undefined;
  const progress = isLive ? liveProgress(stderr, duration) : loggedProgress(context);
  const outbox =
    url && new Outbox({ url, cluster: context ?? new URL(server).hostname, errorsOnly }, progress.say);
  return {
    // The `end` event stands for Done, which must hold first.
    news: outbox ? new News((item) => item.kind !== 'done' && outbox.tell(item)) : undefined,
    onEvent(event, last) {
      progress.onEvent(event, last);
      const report = event.type === 'end' && last ? toReport(last) : undefined;
      if (events) console.log(JSON.stringify({ time: isoTime(Date.now()), context, ...event, report }));
      if (event.type === 'end') outbox?.add(event);
    },
    async close() {
      progress.close();
      await outbox?.close(LAST_CHANCE);
      if (outbox?.unsent.length)
        progress.say(`Messages that did not reach the webhook: ${outbox.unsent.length}.`);
    },
  };
}
