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
const detailsKey = (assessment: Assessment): string =>
  JSON.stringify([
    blockedNodeNames(assessment),
    assessment.builds
      .filter(({ current }) => current)
      .map(({ pods }) => pods.map(({ metadata }) => [metadata.uid, metadata.resourceVersion])),
  ]);

export class DetailReader {
  current: Details = {};
  private key = '';

  constructor(
    private readonly requests: Requests,
    private readonly onChange: () => void,
  ) {}

  /** Makes the next `refresh` read again, though the same is wanted. */
  expire(): void {
    this.key = '';
  }

  /** Never rejects: what cannot be read now stays as it was. */
  async refresh(assessment: Assessment): Promise<void> {
    const key = detailsKey(assessment);
    if (key === this.key) return;
    this.key = key;
    const { requests, current: before } = this;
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
    if (key !== this.key) return;
    this.current = { logs, drainPods, budgets };
    if (logs !== before.logs || drainPods !== before.drainPods) this.onChange();
  }
}
