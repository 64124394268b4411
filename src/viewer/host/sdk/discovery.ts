import type { K8sModel, K8sVerb } from '@openshift-console/dynamic-plugin-sdk';
import { checkAccess } from '@openshift-console/dynamic-plugin-sdk/lib/app/components/utils/rbac';
import { ActionType, watchK8sList } from '@openshift-console/dynamic-plugin-sdk/lib/app/k8s/actions/k8s';
import type { AnyAction, Store } from 'redux';
import { KINDS } from '../../../model/api/kinds';
import { API_PREFIX } from '../../protocol';
import { appFetch } from './app-fetch';

const POLL_MS = 60_000;
const RETRY_MS = 5000;
const GROUPS = new Set(Object.values(KINDS).map(({ group }) => group));

interface GroupList {
  groups: { name: string; versions: { groupVersion: string }[] }[];
}

interface Resource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs: K8sVerb[];
}

/** The letters on a kind's badge. */
export const abbreviate = (kind: string): string => kind.replace(/[^A-Z]/g, '').slice(0, 4);

function toModel(groupVersion: string, { name, kind, namespaced, verbs }: Resource): K8sModel {
  const [apiVersion = '', apiGroup] = groupVersion.split('/').reverse();
  const names = { kind, label: kind, labelPlural: `${kind}s`, plural: name, abbr: abbreviate(kind) };
  return { ...names, apiVersion, namespaced, verbs, ...(apiGroup && { apiGroup, crd: true }) };
}

const CRD_MODEL = toModel('apiextensions.k8s.io/v1', {
  name: 'customresourcedefinitions',
  kind: 'CustomResourceDefinition',
  namespaced: false,
  verbs: ['list', 'watch'],
});

const get = async <T>(path: string): Promise<T> => (await appFetch(API_PREFIX + path)).json();

async function modelsOf(groupVersion: string): Promise<K8sModel[]> {
  const { resources } = await get<{ resources: Resource[] }>(
    `/${groupVersion.includes('/') ? 'apis' : 'api'}/${groupVersion}`,
  );
  return resources
    .filter(({ name }) => !name.includes('/'))
    .map((resource) => toModel(groupVersion, resource));
}

/** Only the groups that the plugin reads: a cluster has about a hundred. */
async function findModels(): Promise<K8sModel[]> {
  const { groups } = await get<GroupList>('/apis');
  const wanted = groups.filter(({ name }) => GROUPS.has(name)).flatMap(({ versions }) => versions);
  return (await Promise.all(['v1', ...wanted.map(({ groupVersion }) => groupVersion)].map(modelsOf))).flat();
}

/**
 * Like the console (frontend/public/actions/k8s.ts), looks again when a CRD is added or deleted,
 * or every minute for a user who may not list them. Resolves after the first attempt.
 */
export async function startDiscovery({ dispatch }: Store): Promise<void> {
  let retry: number | undefined;
  async function discover(): Promise<void> {
    window.clearTimeout(retry);
    dispatch({ type: ActionType.GetResourcesInFlight });
    try {
      dispatch({
        type: ActionType.ReceivedResources,
        payload: { resources: { models: await findModels() } },
      });
    } catch (error) {
      console.warn('API discovery failed.', error);
      retry = window.setTimeout(discover, RETRY_MS);
    }
  }

  // The SDK dispatches what this returns, after each list (which has no `type`) and each batch of events.
  const onDefinitions = (_id: string, events: { type?: string }[]) => (): void => {
    if (events.some(({ type }) => type === 'ADDED' || type === 'DELETED')) void discover();
  };
  void checkAccess({ group: CRD_MODEL.apiGroup, resource: CRD_MODEL.plural, verb: 'list' })
    .catch(() => null)
    .then((review) => {
      if (!review?.status?.allowed) window.setInterval(discover, POLL_MS);
      else dispatch(watchK8sList('definitions', {}, CRD_MODEL, onDefinitions, true) as unknown as AnyAction);
    });
  await discover();
}
