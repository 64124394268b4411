/** How we ask the SDK to watch. Lists only: its single-object watch keeps an old error until the object changes. */
import type { WatchK8sResource } from '@openshift-console/dynamic-plugin-sdk';
import { MCO_NAMESPACE } from '../model/api/keys';
import { type ApiVersion, KINDS } from '../model/api/kinds';
import type { Kind } from '../model/api/objects';

export type Query = Pick<WatchK8sResource, 'namespace' | 'selector' | 'fieldSelector' | 'limit'>;

export function listOf(kind: Kind, query: Query = {}, version: ApiVersion = 'v1'): WatchK8sResource {
  const { group } = KINDS[kind];
  return { groupVersionKind: { ...(group && { group }), version, kind }, isList: true, ...query };
}

export const named = (name: string): Query => ({ fieldSelector: `metadata.name=${name}` });

/** The operator's namespace also holds one daemon pod for each node, so build pods are picked by label. */
export const labelled = (key: string): Query => ({
  namespace: MCO_NAMESPACE,
  selector: { matchExpressions: [{ key, operator: 'Exists' }] },
});
