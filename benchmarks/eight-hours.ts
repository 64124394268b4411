/** A synthetic eight-hour update of a large cluster, second by second. */
import { CORDON_TAINT, mcoKey } from '../src/model/api/keys';
import type { MachineConfigNodeObject, NodeObject, PoolObject } from '../src/model/api/objects';
import type { Snapshot } from '../src/model/snapshot';
import { HOUR, isoTime, SECOND } from '../src/model/text/time';
import { LARGE_CLUSTER_NOW, largeCluster } from './large-cluster';
import { layeredImage, NEW_RELEASE, OLD_RELEASE, renderedName } from './large-cluster-parts';

export const SECONDS = (8 * HOUR) / SECOND;
const HEARTBEAT = 300;

/** How far through its turn a node enters each stage. */
const STAGES = [0.02, 0.04, 0.3, 0.45, 0.5, 0.8, 0.9, 0.95];
const [ASKED, CORDONED, DRAINED, REBOOTING, DOWN, BACK, UNCORDONING, DONE] = [1, 2, 3, 4, 5, 6, 7, 8];
const REPORTED = [
  'UpdatePrepared',
  'Cordoned',
  'Drained',
  'AppliedFilesAndOS',
  'UpdateExecuted',
  'RebootedNode',
  'Uncordoned',
  'Updated',
];

function nodeAt(node: NodeObject, pool: string, stage: number, time: string): NodeObject {
  const [before, after] = [renderedName(pool, OLD_RELEASE), renderedName(pool, NEW_RELEASE)];
  const [current, desired] = [stage >= DONE ? after : before, stage >= ASKED ? after : before];
  const request = (drain: number, uncordon: number): string =>
    stage >= uncordon ? `uncordon-${after}` : stage >= drain ? `drain-${after}` : `uncordon-${before}`;
  const values = {
    currentConfig: current,
    desiredConfig: desired,
    ...(node.metadata.annotations?.[mcoKey('currentImage')] && {
      currentImage: layeredImage(current),
      desiredImage: layeredImage(desired),
    }),
    desiredDrain: request(ASKED, UNCORDONING),
    lastAppliedDrain: request(DRAINED, DONE),
    state: stage >= ASKED && stage < DONE ? 'Working' : 'Done',
    'post-config-action': stage >= REBOOTING && stage < BACK ? 'Rebooting' : '',
  };
  const annotations = { ...node.metadata.annotations };
  for (const [key, value] of Object.entries(values)) annotations[mcoKey(key)] = value;
  const cordon = {
    unschedulable: true,
    taints: [{ key: CORDON_TAINT, effect: 'NoSchedule', timeAdded: time }],
  };
  const conditions = node.status?.conditions?.map((condition) => {
    if (stage !== DOWN && stage !== BACK) return condition;
    const status = stage === DOWN ? 'Unknown' : condition.type === 'Ready' ? 'True' : 'False';
    return { ...condition, status, lastTransitionTime: time };
  });
  const spec = stage === CORDONED ? cordon : stage > CORDONED && stage < DONE ? node.spec : {};
  return {
    ...node,
    metadata: { ...node.metadata, annotations },
    spec,
    status: { ...node.status, conditions },
  };
}

function reportAt(
  before: MachineConfigNodeObject | undefined,
  name: string,
  stage: number,
  time: string,
): MachineConfigNodeObject {
  const conditions = REPORTED.map((type, index) => {
    const status =
      stage === DONE ? (type === 'Updated' ? 'True' : 'False') : index < stage ? 'True' : 'False';
    const known = before?.status?.conditions?.[index];
    return known?.status === status
      ? known
      : { type, status, reason: type, message: `${type} is ${status} on ${name}`, lastTransitionTime: time };
  });
  return { metadata: { name }, spec: { node: { name } }, status: { conditions } };
}

/** Every node takes its turn, a tenth of its pool at a time, and every node's heartbeat goes on throughout. */
export function* eightHours(size: number): Generator<{ second: number; now: number; snapshot: Snapshot }> {
  const { objects } = largeCluster({ nodes: size });
  let pools = [...(objects.MachineConfigPool ?? [])];
  const plans = pools.flatMap(({ metadata, status }) => {
    const count = status?.machineCount ?? 0;
    const slots = Math.max(1, Math.floor(count / 10));
    const turn = Math.floor(SECONDS / (Math.ceil(count / slots) + 1));
    // Slots start apart, so that something changes in most seconds.
    return Array.from({ length: count }, (_, index) => ({
      pool: metadata.name,
      turn,
      start: Math.floor((index * turn) / slots),
    }));
  });
  const events = new Map<number, [index: number, stage: number][]>();
  plans.forEach(({ start, turn }, index) =>
    [-1, ...STAGES].forEach((share, stage) => {
      const second = share < 0 ? 0 : start + Math.floor(share * turn);
      events.set(second, [...(events.get(second) ?? []), [index, stage]]);
    }),
  );
  let nodes = [...(objects.Node ?? [])];
  let reports: MachineConfigNodeObject[] = [];
  const updated = new Map<string, number>();
  const recounted = (pool: PoolObject): PoolObject => {
    const count = updated.get(pool.metadata.name) ?? 0;
    return pool.status?.updatedMachineCount === count
      ? pool
      : { ...pool, status: { ...pool.status, updatedMachineCount: count, readyMachineCount: count } };
  };

  for (let second = 0; second <= SECONDS; second++) {
    const now = LARGE_CLUSTER_NOW + second * SECOND;
    nodes = nodes.map((node, index) =>
      index % HEARTBEAT === second % HEARTBEAT
        ? { ...node, metadata: { ...node.metadata, resourceVersion: `${second}` } }
        : node,
    );
    if (events.has(second)) reports = [...reports];
    for (const [index, stage] of events.get(second) ?? []) {
      const [node, plan] = [nodes[index], plans[index]];
      if (!node || !plan) continue;
      nodes[index] = nodeAt(node, plan.pool, stage, isoTime(now));
      reports[index] = reportAt(reports[index], node.metadata.name, stage, isoTime(now));
      if (stage === DONE) updated.set(plan.pool, (updated.get(plan.pool) ?? 0) + 1);
    }
    if (second % 5 === 0) pools = pools.map(recounted);
    yield {
      second,
      now,
      snapshot: {
        objects: { ...objects, MachineConfigPool: pools, Node: nodes, MachineConfigNode: reports },
      },
    };
  }
}
