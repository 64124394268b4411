import type { KubeObject } from '../../../src/model/api/objects';
import type { Reply, RequestOptions } from './client';

export type ApiObject = KubeObject & { spec?: unknown; status?: unknown };

type Request = (path: string, options?: RequestOptions) => Promise<Reply>;

const pluralOf = (kind: string) => `${kind.toLowerCase().replace(/y$/, 'ie')}s`;

function collectionOf({ apiVersion, kind, metadata }: KubeObject) {
  const scope = metadata.namespace ? `/namespaces/${metadata.namespace}` : '';
  return `/${apiVersion!.includes('/') ? 'apis' : 'api'}/${apiVersion}${scope}/${pluralOf(kind!)}`;
}

export const pathOf = (object: KubeObject) => `${collectionOf(object)}/${object.metadata.name}`;

export function storageKeyOf({ apiVersion, kind, metadata }: KubeObject) {
  const group = apiVersion!.includes('.openshift.io/') && apiVersion!.split('/')[0];
  const resource = kind === 'Node' ? 'minions' : pluralOf(kind!);
  return ['/registry', group, resource, metadata.namespace, metadata.name].filter(Boolean).join('/');
}

const TIME = /"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"/g;

/** A copy in which `shift` has replaced every time. */
export const withTimes = (object: KubeObject, shift: (time: string) => string) =>
  JSON.parse(JSON.stringify(object).replace(TIME, (_, time: string) => `"${shift(time)}"`));

/** The API server asks for a pod's log only on a node that has an address. */
const statusOf = ({ kind, status }: ApiObject) =>
  kind === 'Node'
    ? { addresses: [{ type: 'InternalIP', address: '127.0.0.1' }], ...(status as object) }
    : status;

export function objectWriter(request: Request) {
  async function must(path: string, options?: RequestOptions) {
    const reply = await request(path, options);
    if (reply.status >= 300) {
      throw new Error(
        `${options?.method ?? 'GET'} ${path}: ${reply.status} ${reply.body?.message ?? reply.text}`,
      );
    }
    return reply.body;
  }

  async function put(object: ApiObject) {
    const path = pathOf(object);
    const { name, namespace, labels, annotations, ownerReferences } = object.metadata;
    const metadata = { name, namespace, labels, annotations, ownerReferences };
    const { status: code, body: old } = await request(path);
    let stored;
    if (code === 404) {
      stored = await must(collectionOf(object), { method: 'POST', body: { ...object, metadata } });
    } else {
      // The server fills in these specs, and then lets little of them change.
      const spec = object.kind === 'Pod' || object.kind === 'Job' ? old.spec : object.spec;
      const body = { ...object, spec, metadata: { ...old.metadata, ...metadata } };
      stored = await must(path, { method: 'PUT', body });
    }
    const status = statusOf(object);
    return status ? must(`${path}/status`, { method: 'PUT', body: { ...stored, status } }) : stored;
  }

  async function remove(object: KubeObject) {
    const body = { gracePeriodSeconds: 0, propagationPolicy: 'Background' };
    const reply = await request(pathOf(object), { method: 'DELETE', body });
    if (reply.status >= 300 && reply.status !== 404)
      throw new Error(`DELETE ${pathOf(object)}: ${reply.text}`);
  }

  return {
    /** As `request`, but resolves to the parsed reply and throws unless it is a success. */
    must,
    /** Creates or replaces an object, then its status. The server sets its uid, generation and age. */
    put,
    /** Deletes at once. An object that is already gone is no error. */
    remove,
  };
}
