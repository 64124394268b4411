import { sleep } from '../feed/sleep';
import { isoTime, MINUTE, SECOND } from '../model/text/time';
import { withoutKernelValues } from '../model/withhold/kernel-arguments';
import type { WatchEvent } from '../watch/events';
import type { NewsItem } from '../watch/news';
import { type Chat, chatBody } from './body';
import { post } from './post';

/** Between tries, unless the receiver asks for more. A command that is ending waits a little longer than this. */
const LONGEST_PAUSE = 15 * SECOND;
/** Days of messages. */
const MOST_UNSENT = 1000;
/** A message that is later than this says when it was true. */
const LATE = 5 * MINUTE;

export interface Message {
  at: number;
  event: WatchEvent;
}

/** Sends in order, and tries until each message is taken. With `save`, which never rejects, a restart loses none. */
export class Outbox {
  private sending: Promise<void> | undefined;
  private readonly stop = new AbortController();

  constructor(
    private readonly chat: Chat,
    private readonly say: (text: string) => void,
    readonly unsent: Message[] = [],
    private readonly save?: () => Promise<void>,
  ) {}

  /** A restarting API server can refuse a good login for a moment, so a chat hears of that only as a long outage. */
  tell({ kind, event }: NewsItem): void {
    if (kind !== 'signed-out' && !(this.chat.errorsOnly && kind === 'progress')) this.add(event);
  }

  add(event: WatchEvent): void {
    if (this.unsent.length >= MOST_UNSENT) {
      // The first may be under way.
      this.unsent.splice(1, 1);
      this.say(`An old message was dropped, because ${MOST_UNSENT} are waiting for the webhook.`);
    }
    this.unsent.push({ at: Date.now(), event: { ...event, text: withoutKernelValues(event.text) } });
    void this.save?.();
    this.send();
  }

  send(): void {
    if (this.unsent.length > 0) this.sending ??= this.sendAll();
  }

  /** Goes on trying for `patience`. A post that is under way then finishes, or the next watcher would repeat it. */
  async close(patience = 0): Promise<void> {
    const timer = setTimeout(() => this.stop.abort(), patience);
    await this.sending;
    clearTimeout(timer);
  }

  private async sendAll(): Promise<void> {
    const { signal } = this.stop;
    await this.save?.();
    for (let failures = 0; this.unsent[0] && !signal.aborted;) {
      const { at, event } = this.unsent[0];
      const text = Date.now() - at > LATE ? `As of ${isoTime(at)}, ${event.text}` : event.text;
      const failure = await post(this.chat.url, chatBody(this.chat, { ...event, text }));
      if (failure?.isPassing) {
        if (failures === 0)
          this.say(`The webhook does not take a message yet (${failure.problem}). Trying again.`);
        const pause = Math.min(2 ** failures++ * SECOND, LONGEST_PAUSE);
        await sleep(Math.max(pause, Math.min(failure.pause, MINUTE)), signal);
        continue;
      }
      if (failure) this.say(`A message did not reach the webhook (${failure.problem}).`);
      failures = 0;
      this.unsent.shift();
      await this.save?.();
    }
    this.sending = undefined;
  }
}
