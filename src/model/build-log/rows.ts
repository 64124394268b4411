import { isDebugLine } from './clean';

/** A line of the log by its index, or a run of folded debug lines that starts there. */
export interface Row {
  index: number;
  folded: number;
  matches: boolean;
}

/** A debug line that holds the search text stays visible. */
export function toRows(lines: readonly string[], foldDebug: boolean, search: string): Row[] {
  const wanted = search.toLowerCase();
  const rows: Row[] = [];
  lines.forEach((line, index) => {
    const matches = wanted !== '' && line.toLowerCase().includes(wanted);
    const fold = foldDebug && !matches && isDebugLine(line);
    const previous = rows.at(-1);
    if (fold && previous?.folded) previous.folded++;
    else rows.push({ index, folded: fold ? 1 : 0, matches });
  });
  return rows;
}
