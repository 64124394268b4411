import { isoTime } from '../../model/text/time';

/** In UTC, to match the axis and the cluster's logs. */
export const readableTime = (time: number): string => isoTime(time).replace('T', ' ').replace('Z', ' UTC');
