import type { PodObject } from '../api/objects';
import type { Build, OSConfig } from '../cluster/types';
import type { Cause, Evidence, Remedy } from '../report';
import type { Translate } from '../text/translate';

export interface Diagnosis {
  cause: Cause;
  /** The cause in a sentence. */
  summary: string;
  /** The few lines that matter, credentials masked. */
  lines: string[];
  evidence: Evidence[];
  /** What to change. Starting the next build is a separate step. */
  remedy: Remedy[];
}

export interface FailedBuild {
  build: Build;
  osConfig: OSConfig | null;
  /** Its own pods, oldest first. */
  pods: readonly PodObject[];
  logs: Readonly<Record<string, string>>;
}

/** Why the newest failed attempt failed. */
export function diagnoseBuild({ build }: FailedBuild, t: Translate): Diagnosis {
  return {
    cause: 'unknown',
    summary: t('The cause is not known.'),
    lines: [build.message],
    evidence: [],
    remedy: [],
  };
}
