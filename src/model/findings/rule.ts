import type { ObjectRef } from '../api/objects';
import type { BuildProgress } from '../assessment';
import type { Cluster } from '../cluster/types';
import type { MeasuredPool } from '../pools/measure-pool';
import type { Membership } from '../pools/membership';
import type { Evidence, FindingId, Remedy, Severity } from '../report';
import type { Translate } from '../text/translate';
import type { Waits } from './waits';

export interface Facts {
  cluster: Cluster;
  pools: readonly MeasuredPool[];
  builds: readonly BuildProgress[];
  contested: Membership['contested'];
  now: number;
  waits: Waits;
  t: Translate;
}

/** A finding before its sentence is put together as "what (how long): advice." */
export interface Draft {
  id: FindingId;
  /** Only where it is milder than the id's own. */
  severity?: Severity;
  subjects: ObjectRef[];
  pools: string[];
  what: string;
  since: number | null;
  /** It happened at `since`, rather than lasting from then. */
  event?: boolean;
  advice: string;
  /** A sentence on why, where the cause is a story of its own. */
  cause?: string;
  message?: string;
  evidence: Evidence[];
  remedy: Remedy[];
}

/** `found` holds what the rules before it reported, so that a symptom can give way to its cause. */
export type Rule = (facts: Facts, found: readonly Draft[]) => Draft[];
