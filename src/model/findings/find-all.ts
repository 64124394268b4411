import { compareSeverity, type Finding } from '../report/report';
import { formatDuration, isoTime, MINUTE } from '../text/time';
import { type FindingDraft, type Facts, type Found, type Rule, severityOf } from './rule';
import { causesFirst, sees } from './rule-order';
import { RULES } from './rules';

// The subjects name every object; past this the evidence only repeats itself.
const MOST_EVIDENCE = 20;

function summarize({ what, since, event, advice, cause }: FindingDraft, { now, t }: Facts): string {
  const duration = since === null || now - since < MINUTE ? '' : formatDuration(now - since, t);
  const when = event
    ? t('{{what}} ({{duration}} ago)', { what, duration })
    : t('{{what}} ({{duration}} so far)', { what, duration });
  const next = advice.replace(/^./, (first) => first.toUpperCase());
  return [`${duration ? when : what}.`, cause, `${next}.`].filter(Boolean).join(' ');
}

export interface Findings {
  /** Worst first. */
  findings: Finding[];
  /** What stalls each pool that is stalled, in a sentence. */
  stalls: ReadonlyMap<string, string>;
}

export function findAll<Known extends Facts>(facts: Known, rules: readonly Rule<Known>[] = RULES): Findings {
  const found: Found[] = [];
  for (const rule of [...rules].sort(causesFirst)) {
    const seen = found.filter((finding) => sees(rule, finding.rule));
    found.push(...rule.find(facts, seen).map((draft) => ({ ...draft, rule })));
  }
  const stalls = new Map<string, string>();
  for (const { name, state } of facts.pools) {
    const stall = found.find(
      ({ stall, stallsWhile = 'updating', pools }) => stall && stallsWhile === state && pools.includes(name),
    )?.stall;
    if (stall) stalls.set(name, stall);
  }
  const findings = found
    .map((draft) => ({
      id: draft.rule.id,
      severity: severityOf(draft),
      title: draft.rule.title(facts.t),
      subjects: draft.subjects,
      pools: draft.pools,
      summary: summarize(draft, facts),
      since: draft.since === null ? null : isoTime(draft.since),
      message: draft.message || null,
      evidence: draft.evidence.slice(0, MOST_EVIDENCE),
      remedy: draft.remedy,
    }))
    .sort((a, b) => compareSeverity(b.severity, a.severity));
  return { findings, stalls };
}
