/** Characters kept on each side of a match. */
const CONTEXT = 120;
/** A row any longer can be taller than the viewer, with its match out of sight. */
const ROOM = 600;

/** The parts of a long line that hold its first matches. `pattern` must be global. */
export function excerptAround(line: string, pattern: RegExp): string {
  if (line.length <= ROOM) return line;
  let excerpt = '';
  let end = 0;
  for (const { index, 0: match } of line.matchAll(pattern)) {
    // A match that the last part cut in two is still finished.
    if (excerpt.length >= ROOM && index >= end) break;
    const start = Math.max(end, index - CONTEXT);
    const next = index + match.length + (excerpt.length < ROOM ? CONTEXT : 0);
    if (next <= end) continue;
    excerpt += `${start > end ? ' … ' : ''}${line.slice(start, next)}`;
    end = next;
  }
  return `${excerpt}${end < line.length ? ' …' : ''}`;
}
