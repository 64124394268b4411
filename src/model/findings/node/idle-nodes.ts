/** Nodes that are down or cordoned outside their own update: the ground of two findings. */
import type { Node } from '../../cluster/types';
import type { MeasuredPool } from '../../pools/measure-pool';
import { isFailing, isMoving } from '../../pools/node-phase';
import type { Remedy } from '../../report';
import { earliest, MINUTE } from '../../text/time';
import type { Translate } from '../../text/translate';
import { changes, forFirstFew, reads, step } from '../remedies';
import type { Facts } from '../rule';

const WAIT = 10 * MINUTE;
const JOINING = 30 * MINUTE;

const isJoiningOrLeaving = (node: Node, now: number): boolean =>
  node.deleting || (node.createdAt !== null && now - node.createdAt < JOINING);

export const unavailableSince = (node: Node): number | null =>
  earliest([node.fault?.since, node.cordoned ? node.cordonedAt : null]);

export function idleUnavailableNodes({ unsettled }: MeasuredPool, { now, waits }: Facts): Node[] {
  // A cordon with no time counts as old.
  const isOld = (node: Node): boolean =>
    (node.cordoned && node.cordonedAt === null) || waits.lasted(unavailableSince(node) ?? -Infinity, WAIT);
  return unsettled
    .filter(({ node, phase, schedulable }) => !schedulable && !isMoving(phase) && !isFailing(node))
    .map(({ node }) => node)
    .filter((node) => !isJoiningOrLeaving(node, now) && isOld(node));
}

export function conditionWords(nodes: readonly Node[], t: Translate): string {
  if (nodes.every(({ fault }) => !fault)) return t('cordoned');
  if (nodes.every(({ ready }) => !ready)) return t('down');
  return t('unavailable');
}

export function restoreNodes(nodes: readonly Node[], t: Translate): Remedy[] {
  const faulty = nodes.filter(({ fault }) => fault);
  const cordoned = nodes.filter((node) => node.cordoned);
  const inspect = step(
    t('Find out why the node is not healthy, and bring it back.'),
    ...forFirstFew(faulty, ({ name }) => reads`oc describe node ${name}`),
  );
  const uncordon = step(
    t('If the reason for the cordon has passed, uncordon the node.'),
    ...forFirstFew(cordoned, ({ name }) => changes`oc adm uncordon ${name}`),
  );
  return [inspect, uncordon].filter(({ commands }) => commands.length > 0);
}
