import type { Translate } from './translate';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Milliseconds since 1970, or null for a missing or malformed time. */
export function parseTime(text: string | null | undefined): number | null {
  const time = text ? Date.parse(text) : NaN;
  return Number.isNaN(time) ? null : time;
}

/** RFC 3339 in whole seconds, as Kubernetes writes it. */
export const isoTime = (time: number): string => new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');

export function latest(times: Iterable<number | null | undefined>): number | null {
  let found: number | null = null;
  for (const time of times) if (typeof time === 'number' && (found === null || time > found)) found = time;
  return found;
}

export function earliest(times: Iterable<number | null | undefined>): number | null {
  let found: number | null = null;
  for (const time of times) if (typeof time === 'number' && (found === null || time < found)) found = time;
  return found;
}

/** "40 s", "12 min", "3 h 5 min", "4 days". */
export function formatDuration(duration: number, t: Translate): string {
  const whole = (unit: number, within = Infinity): number =>
    Math.floor((Math.max(0, duration) % within) / unit);
  if (duration < MINUTE) return t('{{seconds}} s', { seconds: whole(SECOND) });
  if (duration < HOUR) return t('{{minutes}} min', { minutes: whole(MINUTE) });
  if (duration >= 2 * DAY)
    return t('{{count}} days', { count: whole(DAY), defaultValue_one: '{{count}} day' });
  const [hours, minutes] = [whole(HOUR), whole(MINUTE, HOUR)];
  return minutes ? t('{{hours}} h {{minutes}} min', { hours, minutes }) : t('{{hours}} h', { hours });
}
