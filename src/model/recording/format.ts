/** A recording is JSON lines in gzip members. docs/timeline.md describes it; a change needs a new version. */

export const FORMAT = 'pool-progress-recording';
export const VERSION = 1;

/** How the text of every version begins. */
export const SIGNATURE = `{"format":"${FORMAT}"`;
export const HEADER = `${SIGNATURE},"version":${VERSION}}`;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;
