/** Writes the steps of a scenario to a real API server, with strict validation. */
import { KINDS } from '../../src/model/api/kinds';
import { apiPath, apiVersionOf } from '../../src/model/api/paths';
import type { Kind } from '../../src/model/api/objects';
import { logKeyOf } from '../../src/model/node-log/sources';
import { containerNamesOf } from '../../src/model/builds/attempts';
import { isoTime, MINUTE, SECOND } from '../../src/model/text/time';
import type { Step } from '../../src/scenarios/scenario';
import type { ApiServer } from './api-server';
import { objectWriter, withTimes, type ApiObject } from './api-server/objects';

/** Causes before their effects, as the controllers would write them. */
const ORDER: Kind[] = [
  'KubeletConfig',
  'MachineConfiguration',
  'MachineConfig',
  'Node',
  'MachineConfigNode',
  'MachineOSConfig',
  'MachineOSBuild',
  'Job',
  'Pod',
  'PodDisruptionBudget',
  'Event',
  'MachineConfigPool',
  'ClusterOperator',
  'ClusterVersion',
];

const objectsOf = (step: Step | undefined, kind: Kind): readonly ApiObject[] =>
  step?.snapshot.objects[kind] ?? [];

async function clear(api: ApiServer) {
  for (const kind of ORDER.toReversed()) {
    for (const version of KINDS[kind].versions) {
      const { body } = await api.request(apiPath(kind, { version }));
      const apiVersion = apiVersionOf(kind, version);
      await Promise.all(
        (body?.items ?? []).map(({ metadata }) => api.remove({ apiVersion, kind, metadata })),
      );
    }
  }
}

/**
 * Replaces whatever cluster the server holds by `first`, with its times shifted so that the step is now.
 * The server must serve the scenario's `buildApi`.
 */
export async function writeScenario(api: ApiServer, first: Step) {
  const { put } = objectWriter((path, options) =>
    api.request(options?.body ? `${path}?fieldValidation=Strict` : path, options),
  );
  const times = new Map<string, string>();
  const uids = new Map<string | undefined, string>();
  let shown: Step | undefined;

  async function write(object: ApiObject, offset: number) {
    const shifted = withTimes(object, (time) => {
      if (!times.has(time)) times.set(time, isoTime(Date.parse(time) + offset));
      return times.get(time)!;
    });
    const { status } = shifted;
    // Played fast, a build ends in the second in which it began, and the API refuses that.
    if (status?.buildEnd <= status?.buildStart)
      status.buildEnd = isoTime(Date.parse(status.buildStart) + SECOND);
    const { namespace, uid, generation, creationTimestamp, ownerReferences } = shifted.metadata;
    for (const owner of ownerReferences ?? []) owner.uid = uids.get(owner.uid) ?? owner.uid;
    if (namespace)
      await api.request('/api/v1/namespaces', { method: 'POST', body: { metadata: { name: namespace } } });
    const { metadata: stored } = await put(shifted);
    uids.set(uid, stored.uid);
    const tooYoung = Date.parse(stored.creationTimestamp) - Date.parse(creationTimestamp) > MINUTE;
    if (tooYoung || (generation && generation !== stored.generation))
      await api.forceMetadata(shifted, { creationTimestamp, generation: generation ?? stored.generation });
  }

  /**
   * Writes only what changed since the last step. New times are shifted to now and old ones stay, so nothing
   * grows older than the test is: for a step in which a finding's wait runs out, call `writeScenario` anew.
   */
  async function advanceTo(step: Step) {
    const offset = Date.now() - step.at;
    for (const pod of step.snapshot.objects.Pod ?? []) {
      for (const container of containerNamesOf(pod)) {
        const text = step.snapshot.logs?.[logKeyOf(pod, container)];
        if (text !== undefined) api.setLog(pod.metadata.name, container, text);
      }
    }
    const isGone = (kind: Kind, { metadata }: ApiObject) =>
      !objectsOf(step, kind).some((object) => object.metadata.uid === metadata.uid);
    const gone = ORDER.flatMap((kind) => objectsOf(shown, kind).filter((object) => isGone(kind, object)));
    for (const kind of ORDER) {
      const changed = objectsOf(step, kind).filter((object) => !objectsOf(shown, kind).includes(object));
      await Promise.all(gone.filter((object) => object.kind === kind).map(api.remove));
      await Promise.all(changed.map((object) => write(object, offset)));
    }
    shown = step;
  }

  await clear(api);
  await advanceTo(first);
  return { advanceTo };
}
