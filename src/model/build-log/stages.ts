import type { Translate } from '../text/translate';

export const STAGES = ['prepare', 'pull', 'apply-config', 'extensions', 'user-steps', 'push'] as const;
export type Stage = (typeof STAGES)[number];

/** One instruction. Buildah counts them afresh at each FROM. */
export interface Step {
  text: string;
  number: number;
  total: number;
}

export const stageName = (stage: Stage, t: Translate): string =>
  ({
    prepare: t('Prepare'),
    pull: t('Pull'),
    'apply-config': t('Apply config'),
    extensions: t('Extensions'),
    'user-steps': t('User steps'),
    push: t('Push'),
  })[stage];

/** The operator's own instructions: buildrequest/assets/Containerfile.on-cluster-build-template. */
const GENERATED: [RegExp, Stage][] = [
  [/^FROM \S+ AS ext(?:ract|ensions)$|machineconfig\.json\.gz/, 'pull'],
  [/^FROM \S+ AS configs$|^COPY --from=extract |ignition-apply/, 'apply-config'],
  [/^RUN --mount=type=bind,from=\S*(?:extensions|@sha256)/, 'extensions'],
];
const FINISHING =
  /^RUN (?:ostree container commit|update-ca-trust)$|tmpfiles\.d\/usbguard|user-ca-bundle|^LABEL (?:machineconfig|releaseversion|baseOSContainerImage)/;

/**
 * The stage of an instruction, given the stage so far (null at the start of a tail).
 * `pastGenerated` says that the operator's closing labels have been seen, or the user's own FROM.
 */
export function stageOfStep(text: string, before: Stage | null, pastGenerated: boolean): Stage {
  if (before === 'user-steps') return before;
  const generated = GENERATED.find(([pattern]) => pattern.test(text));
  if (generated && !pastGenerated) return generated[1];
  const inBase = before === 'apply-config' || before === 'extensions';
  if (FINISHING.test(text) && (inBase || !pastGenerated)) return inBase ? before : 'apply-config';
  // An instruction that a later template adds belongs to the stage around it.
  return (inBase || before === 'pull') && !pastGenerated && !/^FROM /i.test(text) ? before : 'user-steps';
}
