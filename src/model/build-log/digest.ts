import { isDebugLine } from './clean';

const RECENT_LINES = 60;
const LONGEST_LINE = 8000;
const MILESTONE =
  /^(?:\[\d+\/\d+\] )?(?:STEP \d|COMMIT)|^\+ (?:buildah |ETC_PKI_ENTITLEMENT)|^Retry \d|entitlement server|^Red Hat Enterprise Linux .*B\/s/;

/** Cuts cleaned lines down to what gives the stage and the cause: the milestones and the last lines. */
export function digestLines(lines: readonly string[]): string[] {
  return lines
    .filter((line) => line.length <= LONGEST_LINE && !isDebugLine(line))
    .filter((line, index, { length }) => index >= length - RECENT_LINES || MILESTONE.test(line))
    .slice(-5 * RECENT_LINES);
}
