import { buildLeftovers } from './build/build-leftovers';
import { noOpUpdate } from './pool/no-op-update';
import { statusDisagrees } from './pool/status-disagrees';
import type { Rule } from './rule';

/** The rules that only inform. They run after the alarms. */
export const NOTE_RULES: readonly Rule[] = [noOpUpdate, buildLeftovers, statusDisagrees];
