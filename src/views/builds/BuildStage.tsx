import type { ReactElement } from 'react';
import { useTranslate } from '../../live/useTranslate';
import type { BuildProgress } from '../../model/assessment';
import { readAttempt } from '../../model/build-log/diagnose';
import { describePosition, positionOf } from '../../model/build-log/position';
import type { Cluster } from '../../model/cluster/types';

/** Where a running or failed build stands: "User steps, step 3 of 4, attempt 2 of 4". */
export function BuildStage({
  build,
  logs,
}: {
  build: BuildProgress;
  logs: Cluster['logs'];
}): ReactElement | null {
  const t = useTranslate();
  const pod = build.pods.at(-1);
  if (!pod || build.build.state === 'succeeded') return null;
  const position = positionOf(build, readAttempt(pod, logs));
  return (
    <span data-test="stage" data-stage={position.stage ?? undefined}>
      {describePosition(position, t)}
    </span>
  );
}
