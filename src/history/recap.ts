/** What went wrong and what was rolled out over a history, whether or not its last instant still shows it. */
import type { Assessment, PoolProgress } from '../model/assessment/assessment';
import { leavingConfig, sourceChanges, type SourceChanges } from '../model/pools/pool-changes';
import { isSameIncident } from '../model/report/carries-on';
import { compareSeverity, type Finding } from '../model/report/report';
import { sampleRecording } from './recording/sample';

/** One finding, from when it was raised until it cleared. */
export interface Incident {
  /** As it stood at its worst, and then with the most evidence: that of a cause may go before the finding does. */
  finding: Finding;
  /** When the trouble began, which may be well before it had lasted long enough to be a finding. */
  from: number;
  /** When it was first seen to be gone. Null while it lasts. */
  to: number | null;
  /** It cleared at some time in a gap that ended at `to`. */
  endedUnseen: boolean;
}

export interface Rollout {
  pool: string;
  /** Null when only the image changes. */
  configs: { from: string; to: string } | null;
  sources: SourceChanges | null;
  /** The build whose image the nodes take, if they ran another. */
  build: string | null;
}

const saysAsMuch = (finding: Finding, old: Finding): boolean =>
  (compareSeverity(finding.severity, old.severity) || finding.evidence.length - old.evidence.length) >= 0;

function rolloutOf({ name, pool, layering, total }: PoolProgress): Rollout | null {
  const from = leavingConfig(pool);
  const configs = from && pool.targetConfig ? { from, to: pool.targetConfig } : null;
  const build = layering?.build && (layering.nodesOnImage ?? total) < total ? layering.build.name : null;
  return configs || build ? { pool: name, configs, sources: configs && sourceChanges(pool), build } : null;
}

export class Recap {
  /** In the order in which they were raised. */
  readonly incidents: Incident[] = [];
  readonly rollouts: Rollout[] = [];
  /** Each incident that lasts, with its finding as it stands. */
  private open = new Map<Incident, Finding>();

  /** `afterGap`: nobody watched just before this instant. */
  see({ now, findings, pools }: Assessment, afterGap = false): this {
    const before = this.open;
    this.open = new Map();
    for (const finding of findings) {
      const [known] = [...before].find(([, old]) => isSameIncident(old, finding)) ?? [];
      const from = finding.since ? Date.parse(finding.since) : now;
      const incident = known ?? { finding, from, to: null, endedUnseen: false };
      if (known) before.delete(known);
      else this.incidents.push(incident);
      if (saysAsMuch(finding, incident.finding)) incident.finding = finding;
      this.open.set(incident, finding);
    }
    for (const incident of before.keys()) {
      incident.to = now;
      incident.endedUnseen = afterGap;
    }
    for (const rollout of pools.flatMap((pool) => rolloutOf(pool) ?? [])) this.addRollout(rollout);
    return this;
  }

  private addRollout(rollout: Rollout): void {
    const known = this.rollouts.findLast(({ pool }) => pool === rollout.pool);
    const isSame = rollout.configs
      ? known?.configs?.to === rollout.configs.to
      : known?.build === rollout.build;
    if (known && isSame) known.build = rollout.build ?? known.build;
    else this.rollouts.push(rollout);
  }
}

/** The caller may rest at each step. */
export function* readRecap(...source: Parameters<typeof sampleRecording>): Generator<void, Recap> {
  const recap = new Recap();
  for (const sample of sampleRecording(...source)) {
    if (sample) recap.see(sample.assessment, sample.gap);
    yield;
  }
  return recap;
}
