/** What a live source must fetch one by one, because watching all of it would be too much or too secret. */
import type { Scope } from '../api/kind-entry';
import type { Kind, PodObject } from '../api/objects';
import type { Assessment } from './assessment';
import { attemptState, podFailed } from '../builds/attempts';
import { holding } from '../cluster/conditions';
import type { Cluster } from '../cluster/types';
import { unique } from '../basics/collections';
import { drainBlocked } from '../findings/node/drain-blocked';
import { drainSlow } from '../findings/node/drain-slow';
import { DRAIN_WAIT } from '../findings/node/long-drains';
import { MINUTE } from '../text/time';
import { nodeNameOf } from '../eviction/pods';
import { readsToJudge } from '../neighbours/neighbours';
import { parseMismatch } from '../findings/operator/message';
import { inspectedNodes } from '../node-log/inspected';
import { CONTROLLER_LOG_KEY, daemonLogKey, eventsAbout, podsOn } from '../node-log/sources';
import { configsOf } from '../pools/completion';
import { assignNodes } from '../pools/membership';
import { OPERATOR_PODS } from '../pools/node-order';
import { nodeNamesOf } from '../report/report';

/** The operator restamps these in place and sends no event, so they must be read again and again. */
export const targetConfigNames = ({ pools }: Cluster): string[] =>
  unique(pools.map(({ targetConfig }) => targetConfig));

/** Every MachineConfig whose metadata the model reads. */
export function wantedConfigNames(cluster: Cluster): string[] {
  const { nodesByPool } = assignNodes(cluster);
  const names = cluster.pools.flatMap((pool) => [
    ...configsOf(cluster, pool, nodesByPool.get(pool.name) ?? []),
  ]);
  const mismatch = parseMismatch(holding(cluster.operator?.conditions, 'Degraded')?.message ?? '');
  if (mismatch?.of === 'controller') names.push(mismatch.config, '00-master');
  return unique(names);
}

const MOST_NODES_INSPECTED = 10;

/** Read ahead of the finding, so that a slow drain is never called blocked for want of its pods. */
const READ_DRAIN_AFTER = DRAIN_WAIT - 2 * MINUTE;

/** Nodes whose pods, and those pods' PodDisruptionBudgets, would name what holds their drain. */
export function blockedNodeNames({ findings, pools, now }: Assessment): string[] {
  const reported = findings
    .filter(({ id }) => id === drainBlocked.id || id === drainSlow.id)
    .flatMap(nodeNamesOf);
  const lasting = pools
    .flatMap(({ unsettled }) => unsettled)
    .filter(({ phase, node }) => phase === 'draining' && now - (node.cordonedAt ?? now) >= READ_DRAIN_AFTER)
    .map(({ name }) => name);
  return unique([...reported.sort(), ...lasting.sort()]).slice(0, MOST_NODES_INSPECTED);
}

export interface ListQuery extends Scope {
  kind: Kind;
  fieldSelector?: string;
  /** The API server's cache may answer, which can be a moment behind. */
  fromCache?: boolean;
}

const MOST_OWNERS_NAMED = 5;

/** The pods that hold long drains, and once those are known, what tells why and whose they are. */
function listsForDrains(assessment: Assessment): ListQuery[] {
  const nodes = blockedNodeNames(assessment);
  if (nodes.length === 0) return [];
  const pods = assessment.cluster.objects.Pod?.filter((pod) => nodes.includes(nodeNameOf(pod))) ?? [];
  const blamed = assessment.findings
    .filter(({ id }) => id === drainBlocked.id)
    .flatMap(({ evidence }) => evidence.map(({ object }) => object.namespace));
  return [
    ...nodes.map(podsOn),
    { kind: 'PodDisruptionBudget' },
    ...readsToJudge(pods),
    ...unique(blamed)
      .slice(0, MOST_OWNERS_NAMED)
      .map((name) => ({ kind: 'Namespace', name }) as const),
  ];
}

/** Lists that only sharpen a finding or an order. A live source reads each while it is wanted, and adds it to the snapshot. */
export function wantedLists(assessment: Assessment): ListQuery[] {
  // The master that runs the operator goes last.
  const mastersQueue = assessment.pools.some(
    ({ name, state, phases }) => name === 'master' && state === 'updating' && (phases.pending ?? 0) > 1,
  );
  return [...listsForDrains(assessment), ...(mastersQueue ? [OPERATOR_PODS] : [])];
}

const MOST_EVENT_LISTS = 3;

/** Events stand in for a log that could not be read. */
export function wantedEvents(assessment: Assessment, logs: Cluster['logs']): ListQuery[] {
  const degraded = inspectedNodes(assessment, []).map(({ name }) => name);
  return unique([
    ...degraded.filter((name) => !logs[daemonLogKey(name)]),
    ...(logs[CONTROLLER_LOG_KEY] ? [] : blockedNodeNames(assessment)),
  ])
    .slice(0, MOST_EVENT_LISTS)
    .map(eventsAbout);
}

/** Of each current build, the newest attempt gives the stage, and the newest failed one the cause. */
export const wantedLogPods = ({ builds }: Pick<Assessment, 'builds'>): PodObject[] =>
  builds
    .filter(({ current, build }) => current && build.state !== 'succeeded')
    .flatMap(({ pods }) => {
      const telling = [pods.findLast(podFailed), pods.at(-1)];
      return pods.filter((pod) => telling.includes(pod) && attemptState(pod) !== 'waiting');
    });

/** Whether a kind can change the verdict or a count. MachineConfigNodes only date what has not finished. */
export function bearsOnVerdict(kind: Kind, assessment: Assessment | undefined): boolean {
  if (kind !== 'MachineConfigNode') return true;
  if (!assessment?.cluster.nodes) return false;
  return assessment.verdict !== 'done' || assessment.pools.some(({ unsettled }) => unsettled.length > 0);
}
