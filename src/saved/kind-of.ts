import { isMapping } from '../model/api/coerce';
import { mcoKey } from '../model/api/keys';
import { isKind, KINDS } from '../model/api/kinds';
import type { Kind } from '../model/api/objects';

type Mapping = Record<string, unknown>;

export const fieldAt = (value: unknown, ...path: string[]): unknown =>
  path.reduce((parent, key) => (isMapping(parent) ? parent[key] : undefined), value);

/** Null for a kind that we do not read. The group matters: config.openshift.io has a Node too. */
export function statedKind(name: unknown, apiVersion: unknown): Kind | null {
  if (!isKind(name)) return null;
  if (typeof apiVersion !== 'string' || !apiVersion.includes('/')) return name;
  return apiVersion.split('/')[0] === KINDS[name].group ? name : null;
}

export const statesKind = ({ kind }: Mapping): boolean => Boolean(kind) && kind !== 'PartialObjectMetadata';

/** For each kind, fields that no other has. */
const TELLTALES: [Kind, ...string[]][] = [
  ['ClusterVersion', 'spec', 'clusterID'],
  ['ClusterVersion', 'status', 'versionHash'],
  ['ClusterOperator', 'status', 'extension'],
  ['MachineConfigPool', 'spec', 'machineConfigSelector'],
  ['MachineConfigPool', 'status', 'updatedMachineCount'],
  ['MachineConfig', 'spec', 'config', 'ignition'],
  ['Node', 'status', 'nodeInfo'],
  ['Node', 'metadata', 'annotations', mcoKey('currentConfig')],
  ['MachineConfigNode', 'spec', 'configVersion'],
  ['MachineOSBuild', 'spec', 'machineOSConfig'],
  ['MachineOSConfig', 'spec', 'machineConfigPool'],
  ['Job', 'spec', 'backoffLimit'],
  ['Pod', 'spec', 'containers'],
  ['PodDisruptionBudget', 'status', 'disruptionsAllowed'],
];

/** The kind of an object that states none: by its fields, or else by where it was found. */
export function guessKind(object: Mapping, kindInPath: Kind | undefined): Kind | null {
  if (!isMapping(object.metadata)) return null;
  const byFields = TELLTALES.find(([, ...path]) => fieldAt(object, ...path) !== undefined)?.[0];
  if (byFields ?? kindInPath) return byFields ?? kindInPath ?? null;
  return /^rendered-.+-[0-9a-f]{32}$/.test(String(object.metadata.name)) ? 'MachineConfig' : null;
}

const KIND_LINE = /(^[- \t]*|[{,] ?)["']?kind["']? *: *["']?(\w+)/gm;

/** What a text that does not parse is about. References to other objects name kinds too, but deeper in. */
export function outermostKindIn(text: string): Kind | null {
  const [outermost] = [...text.matchAll(KIND_LINE)]
    .filter(([, , name]) => name !== 'List')
    .sort(([, a = ''], [, b = '']) => a.length - b.length);
  return statedKind(outermost?.[2]?.replace(/List$/, ''), undefined);
}
