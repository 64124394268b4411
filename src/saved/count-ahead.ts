import type { Bytes } from './sources/bytes';

/** A file on disk, as opposed to a pipe or an archive's entry. */
export interface Rereadable {
  /** Its bytes once more. */
  reopen(): Bytes;
  /** How much of it has been read, from 0 to 1. */
  share(): number;
}

/** Calls `tally` once for each thing that a limit counts, and does nothing else. */
export type Census = (bytes: Bytes, tally: () => void) => Promise<unknown>;

/** A file is counted ahead when its pace would take it past this share of a limit. No ordinary file gets there. */
const SUSPECT_SHARE = 1 / 5;
/** Its first few files or objects say little about its pace. */
const LEAST_SHARE_READ = 1 / 10;

/**
 * Reading up to a limit can take minutes, where counting alone takes seconds. The result takes the count so far, and
 * gives the most that is known: the whole file's count, once that was worth a second pass.
 */
export function countAhead(
  { reopen, share }: Partial<Rereadable>,
  limit: number,
  census: Census,
): (count: number) => Promise<number> {
  let total = 0;
  let isCounted = false;
  const tally = (): void => {
    if (++total > limit) throw new RangeError('past the limit');
  };
  return async (count) => {
    if (
      reopen &&
      share &&
      !isCounted &&
      count > limit * SUSPECT_SHARE * Math.max(share(), LEAST_SHARE_READ)
    ) {
      isCounted = true;
      // The reading itself meets any other fault in its turn, and reports it.
      await census(reopen(), tally).catch(() => undefined);
    }
    return Math.max(count, total);
  };
}
