import { parseTime } from '../model/text/time';
import { UserError } from '../model/user-error';

/** A time without a zone is refused: read as local time, it would shift every wait without a word. */
export function parseNow(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const time = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/i.test(text)
    ? parseTime(text)
    : null;
  if (time === null)
    throw new UserError(`--now needs a time with a zone, such as 2026-03-10T12:00:00Z, not "${text}".`);
  return time;
}
