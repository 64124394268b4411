import type { Snapshot } from '../../model/snapshot';

export interface Step {
  /** The cluster's clock, in milliseconds since 1970. */
  at: number;
  /** What just happened, in a few words. */
  label: string;
  /** Whole API objects. One that did not change is the same object as in the step before. */
  snapshot: Snapshot;
}

/** A synthetic story of a cluster. One library of them drives the demo, the tests and the screenshots. */
export interface Scenario {
  name: string;
  title: string;
  about: string;
  /** Nothing goes wrong, so no step may raise a warning. */
  healthy: boolean;
  steps: readonly Step[];
  /** What the operator does after a user's write turned `step.snapshot` into `written`: the steps that replace the rest. */
  respond?(step: Step, written: Snapshot): readonly Step[];
}
