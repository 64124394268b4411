import type { BudgetObject, PodObject } from '../../model/api/objects';
import type { Assessment } from '../../model/assessment';
import { blockedNodeNames } from '../../model/wanted';
import type { Requests } from './requests';

/** What only sharpens a finding: the pods and budgets behind a blocked drain, and the tails of build logs. */
export interface Details {
  drainPods?: readonly PodObject[];
  budgets?: readonly BudgetObject[];
  logs?: Readonly<Record<string, string>>;
}

/** Changes when other details are wanted, or the same ones have moved on. */
export const detailsKey = (assessment: Assessment): string =>
  JSON.stringify([
    blockedNodeNames(assessment),
    assessment.builds
      .filter(({ current }) => current)
      .map(({ pods }) => pods.map(({ metadata }) => [metadata.uid, metadata.resourceVersion])),
  ]);

/** Never rejects: what cannot be read now stays as it was. */
export async function readDetails(
  requests: Requests,
  assessment: Assessment,
  before: Details,
): Promise<Details> {
  const nodes = blockedNodeNames(assessment);
  const [logs, drainPods, budgets] = await Promise.all([
    requests.logTails(assessment.builds),
    nodes.length > 0
      ? Promise.all(nodes.map(requests.podsOnNode)).then(
          (lists) => lists.flat(),
          () => before.drainPods,
        )
      : undefined,
    nodes.length > 0 ? requests.budgets().catch(() => before.budgets) : undefined,
  ]);
  return { logs, drainPods, budgets };
}
