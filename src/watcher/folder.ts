import { createReadStream, createWriteStream } from 'node:fs';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { wholeBlocks } from '../history/recording/blocks';
import { UserError } from '../model/basics/user-error';
import { type Retention, surplusOf } from '../watch/parts';
import { isSummary, readStored, storedText, type Summary } from './stored';

const STATE_FILE = 'state.json';
export const RECORDING_ENDING = '.jsonl.gz';
const summaryFile = (file: string): string => `${file.slice(0, -RECORDING_ENDING.length)}.json`;

export type Limits = Pick<Retention, 'age' | 'bytes'>;

export interface KeptRecording {
  file: string;
  summary: Summary;
  bytes: number;
  /** On our own clock. */
  writtenAt: number;
}

/** Where recordings are written, and served from. */
export interface RecordingStore {
  /** Oldest first. */
  list(): KeptRecording[];
  /** Comes before a recording's first block. */
  describe(file: string, summary: Summary): Promise<void>;
  append(file: string, block: Uint8Array): Promise<void>;
  /** Up to the size that was listed. */
  stream(recording: KeptRecording): Readable;
}

const isFull = (error: unknown): boolean =>
  ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '');

/** The watcher's folder. It never lists or removes a recording that has no summary of ours beside it. */
export class Folder implements RecordingStore {
  private readonly kept = new Map<string, KeptRecording>();

  private constructor(
    private readonly path: string,
    private readonly limits: Limits,
    private readonly say: (text: string) => void,
  ) {}

  static async open(path: string, limits: Limits, say: (text: string) => void): Promise<Folder> {
    const folder = new Folder(path, limits, say);
    try {
      await fs.mkdir(path, { recursive: true, mode: 0o700 });
      await fs.access(path, fs.constants.W_OK);
    } catch (error) {
      throw new UserError(`cannot write to ${path}: ${(error as Error).message}`);
    }
    for (const name of await fs.readdir(path)) {
      const summary = name.endsWith('.json') && (await readStored(join(path, name)));
      if (!isSummary(summary)) continue;
      const file = name.replace(/\.json$/, RECORDING_ENDING);
      const { size = 0, mtimeMs = 0 } = (await fs.stat(join(path, file)).catch(() => undefined)) ?? {};
      folder.kept.set(file, { file, summary, bytes: size, writtenAt: mtimeMs });
    }
    return folder;
  }

  readState(): Promise<Record<string, unknown> | undefined> {
    return readStored(join(this.path, STATE_FILE));
  }

  writeState(state: object): Promise<void> {
    return this.replace(STATE_FILE, state);
  }

  list(): KeptRecording[] {
    return [...this.kept.values()].sort((a, b) => a.summary.from - b.summary.from);
  }

  describe(file: string, summary: Summary): Promise<void> {
    this.kept.set(file, { bytes: 0, writtenAt: Date.now(), ...this.kept.get(file), file, summary });
    return this.replace(summaryFile(file), summary);
  }

  async append(file: string, block: Uint8Array): Promise<void> {
    const kept = this.kept.get(file);
    if (!kept) throw new Error(`${file} has been removed.`);
    // Written at its place, so that a second try covers what the first left. A file that somebody deleted fails.
    const place = { flags: kept.bytes === 0 ? 'w' : 'r+', start: kept.bytes };
    await this.makingRoom(file, () => finished(createWriteStream(join(this.path, file), place).end(block)));
    this.kept.set(file, { ...kept, bytes: kept.bytes + block.length, writtenAt: Date.now() });
  }

  stream({ file, bytes }: KeptRecording): Readable {
    return createReadStream(join(this.path, file), { end: bytes - 1 });
  }

  /** Drops a last block that was cut short, so that more can follow, and gives the rest. */
  async reopen(kept: KeptRecording): Promise<Uint8Array> {
    const path = join(this.path, kept.file);
    const whole = wholeBlocks(await fs.readFile(path));
    await fs.truncate(path, whole.length);
    this.kept.set(kept.file, { ...kept, bytes: whole.length });
    return whole;
  }

  /** Removes what is past the limits of age and size. */
  async tidy(): Promise<void> {
    for (const { file, summary } of surplusOf(this.list(), { ...this.limits, parts: Infinity }, Date.now()))
      if (!summary.ongoing) await this.remove(file, 'it is past the limit of age or size');
  }

  private async remove(file: string, why: string): Promise<void> {
    this.kept.delete(file);
    for (const name of [file, summaryFile(file), `${summaryFile(file)}.new`])
      await fs.rm(join(this.path, name), { force: true });
    this.say(`Removed ${file}: ${why}.`);
  }

  /** Whole or not at all, even if the node loses power. */
  private replace(name: string, content: object): Promise<void> {
    const path = join(this.path, name);
    return this.makingRoom(name, async () => {
      await fs.writeFile(`${path}.new`, storedText(content), { flush: true });
      await fs.rename(`${path}.new`, path);
    });
  }

  /** On a full disk, the oldest recordings that have ended go until the write succeeds. */
  private async makingRoom(name: string, write: () => Promise<void>): Promise<void> {
    for (;;) {
      try {
        return await write();
      } catch (error) {
        const oldest = this.list().find(
          ({ file, summary }) => !summary.ongoing && summaryFile(file) !== name,
        );
        if (!isFull(error) || !oldest) throw error;
        await this.remove(oldest.file, 'the disk is full');
      }
    }
  }
}
