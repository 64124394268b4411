/** The public vocabulary and the JSON of `report --json`. Add to it; never rename or remove. */
import type { ObjectRef } from '../api/objects';
import type { Cause } from '../build-log/cause';

export const POOL_STATES = [
  'degraded',
  'build-failed',
  'empty',
  'updated',
  'paused',
  'unknown',
  'waiting',
  'building',
  'stalled',
  'updating',
] as const;
export type PoolState = (typeof POOL_STATES)[number];

/** Problems first, finished last. */
export const PHASES = [
  'degraded',
  'rebooting',
  'draining',
  'updating',
  'finishing',
  'unmanaged',
  'waiting-for-build',
  'paused',
  'pending',
  'updated',
] as const;
export type Phase = (typeof PHASES)[number];

export type BuildState = 'not-started' | 'prepared' | 'building' | 'succeeded' | 'failed' | 'interrupted';

export type { Cause };

/** `needs-action`: some finding is an error. `unknown`: nothing shows work left, and nothing proves it done. */
export const VERDICTS = ['done', 'not-done', 'needs-action', 'unknown'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** One of the things that a green answer rests on. */
export interface VerdictCondition {
  id: string;
  /** What must be so, with no full stop. */
  title: string;
  status: 'holds' | 'fails' | 'not-read';
  /** It keeps the answer from being green. An extra that could not be read does not. */
  blocks: boolean;
  /** What shows the status, in a sentence. It may be empty. */
  detail: string;
}

const SEVERITIES = ['info', 'warning', 'error'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Above zero if the first is worse. */
export const compareSeverity = (a: Severity, b: Severity): number =>
  SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);

export interface Evidence {
  object: ObjectRef;
  field: string;
  value: string;
}

export interface Command {
  /** Quoted for a POSIX shell. */
  command: string;
  effect: 'reads' | 'changes' | 'deletes' | 'reboots';
}

/** A single write that a page can offer as a button. */
export interface RemedyAction {
  type: 'delete-build' | 'delete-pod' | 'resume-pool' | 'rebuild';
  /** For `rebuild`, the MachineOSConfig. */
  object: ObjectRef;
}

/** One step. A finding lists its steps gentlest first. */
export interface Remedy {
  text: string;
  commands: Command[];
  action?: RemedyAction;
  /** The pool whose pending change the step asks to look at. */
  diffOf?: string;
}

export interface Finding {
  /** One of those in docs/findings.md. */
  id: string;
  severity: Severity;
  /** The id in a few words. */
  title: string;
  subjects: ObjectRef[];
  /** The pools that it concerns. */
  pools: string[];
  /** What is wrong, since when, and whether to act or wait. */
  summary: string;
  since: string | null;
  /** The cluster's own words, credentials masked. */
  message: string | null;
  evidence: Evidence[];
  remedy: Remedy[];
}

export interface OperatorProgress {
  release: string;
  /** How many ClusterOperators report the release. */
  updated: number;
  total: number;
  /** Those that the update waits for now. */
  waitingFor: string[];
}

export interface Report {
  schemaVersion: 1;
  now: string;
  target: string | null;
  verdict: Verdict;
  headline: string;
  /** The verdict is `done` when none of them blocks. */
  conditions: VerdictCondition[];
  /** Null outside an update, and where machine-config is the only one known. */
  operators: OperatorProgress | null;
  pools: {
    name: string;
    state: PoolState;
    paused: boolean;
    updated: number;
    total: number;
    releaseDone: boolean | null;
    inferred: boolean;
    summary: string;
    nodes: { name: string; phase: Phase }[];
    /** The nodes that have yet to start, in the order in which they will. */
    order: string[];
  }[];
  builds: { name: string; pool: string | null; state: BuildState; current: boolean; cause: Cause | null }[];
  findings: Finding[];
}

export const nodeNamesOf = ({ subjects }: Finding): string[] =>
  subjects.filter(({ kind }) => kind === 'Node').map(({ name }) => name);
