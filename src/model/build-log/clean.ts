/** Colour and cursor codes, window titles, and any other control character but a tab or a line feed. */
const CONTROLS =
  // eslint-disable-next-line no-control-regex
  /\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\x07\n]{0,200}\x07|\(B)|[\0-\x08\x0b-\x1f\x7f-\x9f\ufeff]/g;

/** What `oc logs --prefix --timestamps`, must-gather, CRI-O's own files and CI servers put before a line. */
const PREFIX =
  /^(?:\[pod\/\S{1,400}\] )?(?:\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.,:+Z-]{0,20}\]?(?:[ \t]|$)(?:std(?:out|err) [FP](?: |$))?){0,2}/;

/** The lines of a log as plain text, not yet masked. Each redraw of a progress bar becomes a line. */
export function cleanLines(text: string): string[] {
  const lines = text
    .replace(/\r+\n?/g, '\n')
    .replace(CONTROLS, '')
    .split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines.map((line) => line.replace(PREFIX, ''));
}

/** The operator runs Buildah at debug level, where a good build prints 401s and 404s. */
export const isDebugLine = (line: string): boolean =>
  /^(?:time="[^"]*" )?level=(?:debug|trace)\b|^(?:DEBU|TRAC)\[/.test(line);
