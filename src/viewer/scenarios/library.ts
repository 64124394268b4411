import { UserError } from '../../model/user-error';
import type { Scenario } from './scenario';
import { buildStories } from './stories/builds';
import { failedCheckStories } from './stories/failed-checks';
import { healthyStories } from './stories/healthy';
import { nodeStories } from './stories/nodes';
import { operatorStories } from './stories/operator';
import { poolStories } from './stories/pools';

/** The demo opens with the first. */
export const scenarios: readonly Scenario[] = [
  ...healthyStories,
  ...buildStories,
  ...operatorStories,
  ...nodeStories,
  ...poolStories,
  ...failedCheckStories,
];

export function scenarioNamed(name: string): Scenario {
  const found = scenarios.find((scenario) => scenario.name === name);
  if (found) return found;
  const names = scenarios.map((scenario) => scenario.name).join(', ');
  throw new UserError(`There is no scenario named "${name}". Choose from: ${names}.`);
}
