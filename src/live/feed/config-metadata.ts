import type { KubeObject } from '../../model/api/objects';
import type { SourceState } from '../cluster-view';
import type { Requests } from './requests';
import { READY, stateAfter, statusCodeOf } from './source-state';

/** The metadata, or why the server will not give it. */
type Answer = { object: KubeObject } | { refusal: SourceState };
export type Answers = Map<string, Answer>;

/** The metadata of the MachineConfigs that pools and nodes name. Their bodies hold the pull secret and are never asked for. */
export class ConfigMetadata {
  objects: readonly KubeObject[] = [];
  state: SourceState = READY;
  private answers: Answers = new Map();
  private lastTargets: readonly string[] = [];

  constructor(private readonly requests: Pick<Requests, 'configMetadata'>) {}

  unread(names: readonly string[]): string[] {
    return names.filter((name) => !this.answers.has(name));
  }

  /** A target is restamped in place, possibly just before it stops being one; a missing config may be restored. */
  dueAgain(targets: readonly string[]): string[] {
    const missing = [...this.answers].filter(
      ([, answer]) => 'refusal' in answer && answer.refusal.status !== 'forbidden',
    );
    const due = new Set([...targets, ...this.lastTargets, ...missing.map(([name]) => name)]);
    this.lastTargets = targets;
    return [...due];
  }

  /** Rejects on an outage. A server that has just restarted also refuses for a while what it will soon allow. */
  async read(names: readonly string[], justRestarted: boolean): Promise<Answers> {
    const readOne = async (name: string): Promise<[string, Answer]> => {
      try {
        const { metadata } = await this.requests.configMetadata(name);
        return [name, { object: { metadata } }];
      } catch (error) {
        const refused = statusCodeOf(error) === 403 || statusCodeOf(error) === 404;
        if (!refused || (justRestarted && this.objectNamed(name))) throw error;
        return [name, { refusal: stateAfter(error) }];
      }
    };
    return new Map(await Promise.all(names.map(readOne)));
  }

  /** Keeps only `wanted`, and the identity of whatever has not changed. */
  store(fresh: Answers, wanted: readonly string[]): void {
    const rightsGained = [...fresh].some(([name, answer]) => 'object' in answer && this.isForbidden(name));
    const answers: Answers = new Map();
    for (const name of wanted) {
      const [before, after] = [
        rightsGained && this.isForbidden(name) ? undefined : this.answers.get(name),
        fresh.get(name),
      ];
      const answer = after && JSON.stringify(after) !== JSON.stringify(before) ? after : before;
      if (answer) answers.set(name, answer);
    }
    this.answers = answers;
    const objects = [...answers.values()].flatMap((answer) => ('object' in answer ? [answer.object] : []));
    if (objects.length !== this.objects.length || objects.some((object, at) => object !== this.objects[at]))
      this.objects = objects;
    const refusals = [...answers.values()].flatMap((answer) => ('refusal' in answer ? [answer.refusal] : []));
    this.state = (objects.length === 0 && refusals[0]) || READY;
  }

  private objectNamed(name: string): KubeObject | undefined {
    return this.objects.find(({ metadata }) => metadata.name === name);
  }

  private isForbidden(name: string): boolean {
    const answer = this.answers.get(name);
    return answer !== undefined && 'refusal' in answer && answer.refusal.status === 'forbidden';
  }
}
