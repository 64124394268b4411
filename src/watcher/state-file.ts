import pLimit from 'p-limit';
import type { Message } from '../chat/outbox';
import type { SavedWaits } from '../feed/carried-waits';
import { isMapping } from '../model/api/coerce';
import { MINUTE } from '../model/text/time';
import type { Told } from '../watch/news';
import type { Folder } from './folder';

/** What the next watcher needs in order to go on where this one stopped. */
export interface State {
  waits: SavedWaits;
  told: Told;
  unsent: Message[];
}

const holdsLists = (value: unknown, ...fields: string[]): boolean =>
  isMapping(value) && fields.every((field) => Array.isArray(value[field]));

export const isState = (value: unknown): value is State =>
  isMapping(value) &&
  holdsLists(value, 'unsent') &&
  holdsLists(value.waits, 'firstSeen') &&
  holdsLists(value.told, 'troubles', 'states');

/** Writes the state, one write at a time, and only when there is something new in it. */
export class StateFile {
  private readonly inTurn = pLimit(1);
  private written = '';

  constructor(
    private readonly folder: Pick<Folder, 'writeState'>,
    private readonly current: () => State,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** Never rejects: a disk that fails must not hold up a message. */
  save(): Promise<void> {
    return this.inTurn(() => this.write()).catch(this.onFailure);
  }

  private async write(): Promise<void> {
    const state = this.current();
    // The time of the waits moves on at every probe.
    const news = JSON.stringify({
      ...state,
      waits: { ...state.waits, at: Math.floor(state.waits.at / MINUTE) },
    });
    if (news === this.written) return;
    await this.folder.writeState(state);
    this.written = news;
  }
}
