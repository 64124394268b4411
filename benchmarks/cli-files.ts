/** Writes a cluster to disk as people save one. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import type { Kind } from '../src/model/api/objects';
import type { Snapshot } from '../src/model/snapshot';

/** In oc's style: sorted keys, sequences at their key's indentation, and no folding. */
const toYaml = (value: unknown): string =>
  dump(value, { sortKeys: true, seqNoIndent: true, lineWidth: -1, noRefs: true });

const toList = (items: readonly unknown[]): string =>
  toYaml({ apiVersion: 'v1', items, kind: 'List', metadata: { resourceVersion: '' } });

/** `oc adm upgrade status --mock-clusterversion=X-cv.yaml` finds the first five by these suffixes. */
const SUFFIXES: Partial<Record<Kind, string>> = {
  ClusterVersion: 'cv',
  ClusterOperator: 'co',
  MachineConfig: 'mc',
  MachineConfigPool: 'mcp',
  Node: 'node',
  MachineOSConfig: 'mosc',
  MachineOSBuild: 'mosb',
};

/** Returns the path of the ClusterVersion's file. */
export function writeDump(folder: string, { objects }: Snapshot): string {
  mkdirSync(folder, { recursive: true });
  for (const [kind, suffix] of Object.entries(SUFFIXES)) {
    writeFileSync(join(folder, `cluster-${suffix}.yaml`), toList(objects[kind as Kind] ?? []));
  }
  return join(folder, 'cluster-cv.yaml');
}
