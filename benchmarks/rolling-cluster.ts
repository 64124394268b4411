import { mcoKey } from '../src/model/api/keys';
import type { NodeObject, PoolObject } from '../src/model/api/objects';
import type { Snapshot } from '../src/model/snapshot';
import { savedTerms } from '../src/viewer/server/fake-api/resources';
import { ObjectStore } from '../src/viewer/server/fake-api/store';
import { LARGE_CLUSTER_NOW, largeCluster } from './large-cluster';

const annotation = (node: NodeObject, name: string): string | undefined =>
  node.metadata.annotations?.[mcoKey(name)];

/** The large cluster behind a fake API, with a clock that runs and a `worker` pool that can be made to roll. */
export class RollingCluster {
  readonly store = new ObjectStore();
  /** When the worker pool's count reached each value. */
  readonly countedAt = new Map<number, number>();
  /** Off, a node changes and nothing else does. */
  recounts = true;
  private snapshot: Snapshot = largeCluster({ nodes: 2000 });
  private readonly startedAt = Date.now();
  private readonly changes = this.rollOut();

  constructor() {
    this.show({});
    setInterval(() => (this.store.now = this.now), 200).unref();
  }

  private get now(): number {
    return LARGE_CLUSTER_NOW + Date.now() - this.startedAt;
  }

  /** One node takes its next step: it drains, reboots or is done. */
  changeOneNode(): void {
    if (this.changes.next().done) throw new Error('Every worker has been updated.');
  }

  private *rollOut(): Generator<void> {
    const workers = (this.snapshot.objects.Node ?? []).filter(({ metadata }) =>
      metadata.name.startsWith('worker-'),
    );
    const [done] = workers;
    const draining = workers.find((node) => annotation(node, 'state') === 'Working');
    if (!done || !draining) throw new Error('The large cluster is not in mid-update.');
    const stages = [
      draining.metadata.annotations,
      { ...draining.metadata.annotations, [mcoKey('post-config-action')]: 'Rebooting' },
      done.metadata.annotations,
    ];
    const pending = workers.filter(
      (node) => annotation(node, 'desiredConfig') !== annotation(done, 'desiredConfig'),
    );
    for (const { metadata, ...rest } of pending) {
      for (const annotations of stages) {
        const { Node = [], MachineConfigPool = [] } = this.snapshot.objects;
        const changed = { ...rest, metadata: { ...metadata, annotations } };
        this.show({
          Node: Node.map((node) => (node.metadata.name === metadata.name ? changed : node)),
          MachineConfigPool:
            this.recounts && annotations === stages.at(-1)
              ? MachineConfigPool.map((pool) => this.recount(pool))
              : MachineConfigPool,
        });
        yield;
      }
    }
  }

  private recount(pool: PoolObject): PoolObject {
    if (pool.metadata.name !== 'worker') return pool;
    const updatedMachineCount = (pool.status?.updatedMachineCount ?? 0) + 1;
    this.countedAt.set(updatedMachineCount, Date.now());
    return { ...pool, status: { ...pool.status, updatedMachineCount } };
  }

  private show(changed: Snapshot['objects']): void {
    this.snapshot = { objects: { ...this.snapshot.objects, ...changed } };
    this.store.apply(this.snapshot, this.now, savedTerms(this.snapshot));
  }
}
