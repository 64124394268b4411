import { byName } from '../../model/basics/collections';
import { type Finding, nodeNamesOf } from '../../model/report/report';
import type { Check } from './checks/check';
import type { Lane } from './lane';
import type { NodeUpdate } from './node-updates';
import type { Timeline } from './timeline';

/**
 * The node lanes that a reader should see first: failing ones, then the slowest, then the others that were updated.
 * `updates` come slowest first.
 */
export function nodesByConcern(
  { lanes }: Timeline,
  updates: readonly NodeUpdate[],
  findings: readonly Finding[],
  checks: readonly Check[],
): { failing: Set<string>; ranked: Lane[] } {
  const nodes = [...lanes.node.values()].sort(byName);
  const problems = findings.filter(({ severity }) => severity !== 'info');
  const failing = new Set([
    ...nodes.filter(({ marks }) => marks.at(-1)?.state === 'degraded').map(({ name }) => name),
    ...problems.flatMap(nodeNamesOf),
    ...checks.flatMap(({ places }) => places.flatMap(({ node }) => node ?? [])),
  ]);
  const slowestFirst = [...new Set([...updates, ...nodes].map(({ name }) => name))];
  const ranked = slowestFirst
    .sort((a, b) => Number(failing.has(b)) - Number(failing.has(a)))
    .flatMap((name) => lanes.node.get(name) ?? []);
  return { failing, ranked };
}
