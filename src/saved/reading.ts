import { MCO_NAMESPACE } from '../model/api/keys';
import type { Kind } from '../model/api/objects';
import { sizeText } from '../model/text/size';
import { UserError } from '../model/user-error';
import { Collection } from './collection';
import {
  DamagedArchive,
  describeProblem,
  type Fault,
  type Problem,
  toFault,
  Unopened,
  WrongFormat,
} from './fault';
import { roleOf, type Role } from './layout';
import { LIMITS } from './limits';
import { LogTails } from './log-tails';
import { gunzipped, packingOf, peek, type Bytes, type Entry, type Peeked } from './sources/bytes';
import { mayHoldObjects, readObjects, textOf } from './text-file';

export interface Input {
  name: string;
  role: Role;
  /** The user named it, so it must be readable. */
  named: boolean;
  /** Layers of packing around it. */
  depth: number;
  open(): Bytes;
  /** Where it is on disk, if it is there as it is. */
  location?: string;
  onZipOffset?(offset: number): void;
}

/** One reading of a set of files: opens each, and decides what a broken one costs. */
export class Reading {
  readonly collection = new Collection();
  readonly logs = new LogTails();
  /** With the kinds that a table or a description was about, since it is no problem if they are there anyway. */
  readonly problems: (Problem & { unlessFound?: Kind })[] = [];
  /** Files that held API objects or lists. */
  usefulFiles = 0;
  private archiveSize = 0;
  private archiveEntries = 0;

  async read(input: Input): Promise<void> {
    if (input.role.type === 'unrelated') return;
    const kinds = new Set<Kind>();
    let peeked: Peeked | undefined;
    try {
      peeked = await peek(input.open());
      await this.unpack(input, peeked, kinds);
    } catch (error) {
      if (error instanceof DamagedArchive) throw error;
      this.fail(input, toFault(error), kinds);
    } finally {
      await peeked?.close();
    }
  }

  private async unpack(input: Input, peeked: Peeked, kinds: Set<Kind>): Promise<void> {
    const packing = packingOf(peeked.head);
    if (!packing) return this.readText(input, peeked, kinds);
    const depth = input.depth + 1;
    if (depth > LIMITS.archiveDepth) {
      throw new UserError(`${input.name}: packed deeper than the limit of ${LIMITS.archiveDepth} layers`);
    }
    const { bytes } = peeked;
    if (packing === 'gzip')
      return this.read({ ...input, depth, location: undefined, open: () => gunzipped(bytes) });
    if (packing === 'tar') return this.readArchive(input, (await import('./sources/tar')).tarEntries(bytes));
    if (packing !== 'zip') throw new Unopened(`${packing} compression is not supported; unpack it first`);
    const { zipEntries, wholeZip } = await import('./sources/zip');
    const entries = input.location
      ? zipEntries(input.location, input.onZipOffset)
      : zipEntries(await wholeZip(bytes));
    return this.readArchive(input, entries);
  }

  private async readArchive(archive: Input, entries: AsyncIterable<Entry>): Promise<void> {
    const usefulBefore = this.usefulFiles;
    try {
      for await (const { path, size, open } of entries) {
        this.count(archive, size);
        const name = `${archive.name}/${path.replace(/^\.?\//, '')}`;
        await this.read({ name, role: roleOf(path), named: false, depth: archive.depth + 1, open });
      }
    } catch (error) {
      const problem = { file: archive.name, line: null, cause: toFault(error).message };
      // Nothing tells which kinds the rest of it held.
      if (archive.named || this.usefulFiles > usefulBefore) throw new UserError(describeProblem(problem));
      this.problems.push(problem);
    }
  }

  private count({ name }: Input, size: number): void {
    this.archiveSize += size;
    if (this.archiveSize > LIMITS.archiveSize) {
      throw new UserError(`${name}: unpacks to more than the limit of ${sizeText(LIMITS.archiveSize)}`);
    }
    if (++this.archiveEntries > LIMITS.archiveEntries) {
      throw new UserError(`${name}: holds more than the limit of ${LIMITS.archiveEntries} files`);
    }
  }

  private async readText({ role, named }: Input, peeked: Peeked, kinds: Set<Kind>): Promise<void> {
    const text = textOf(peeked);
    if (role.type === 'log') {
      await this.logs.add(role.key, text.chunks);
    } else if (role.type === 'objects' && (named || role.kind || mayHoldObjects(text))) {
      await readObjects(text, role, this.collection, kinds);
      this.usefulFiles++;
    }
  }

  private fail({ name, role, named }: Input, fault: Fault, kinds: Set<Kind>): void {
    const problem = { file: name, line: fault.line, cause: fault.message };
    if (named) throw new UserError(describeProblem(problem));
    if (role.type !== 'objects') {
      this.problems.push(problem);
      return;
    }
    if (role.kind) kinds.add(role.kind);
    if (kinds.size === 0 && !(fault instanceof Unopened || fault instanceof WrongFormat)) return;
    if (fault instanceof WrongFormat) {
      this.problems.push({ ...problem, unlessFound: role.kind ?? 'MachineConfigPool' });
      return;
    }
    if (kinds.has('MachineConfigPool')) throw new UserError(describeProblem(problem));
    // Pods are only ever a selection, and those of other namespaces say nothing of builds.
    if ((role.namespace ?? MCO_NAMESPACE) !== MCO_NAMESPACE) kinds.delete('Pod');
    const leftOut = new Set([...kinds].flatMap((kind) => this.collection.markIncomplete(kind)));
    const cost = leftOut.size > 0 ? `. Every ${[...leftOut].join(' and ')} is left out` : '';
    this.problems.push({ ...problem, cause: problem.cause + cost });
  }
}
