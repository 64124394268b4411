import type { Census } from '../count-ahead';

const BLOCK = 512;
/** Headers that only add to the next entry's: pax records, and GNU's long names. */
const EXTENSIONS = 'xgLK';

/**
 * Steps from header to header, and stops at anything unusual. The tar libraries decode every field and make a stream
 * for each entry, which takes seven times as long or more. This only counts: tar.ts does the reading.
 */
export const tarCensus: Census = async (bytes, tally) => {
  let held = Buffer.alloc(0);
  let at = 0;
  for await (const chunk of bytes) {
    held = Buffer.concat([held, chunk]);
    while (at + BLOCK <= held.length) {
      const field = (from: number, to: number): string => held.toString('latin1', at + from, at + to);
      const size = parseInt(field(124, 136), 8);
      if (field(257, 262) !== 'ustar' || !(size >= 0)) return;
      if (!EXTENSIONS.includes(field(156, 157))) tally();
      at += BLOCK * (1 + Math.ceil(size / BLOCK));
    }
    const passed = Math.min(at, held.length);
    held = held.subarray(passed);
    at -= passed;
  }
};
