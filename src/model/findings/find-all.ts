import { FINDING_SEVERITY, type Finding, type Severity } from '../report';
import { formatDuration, isoTime, MINUTE } from '../text/time';
import type { Draft, Facts, Rule } from './rule';

const WORST_FIRST: readonly Severity[] = ['error', 'warning', 'info'];

// The subjects name every object; past this the evidence only repeats itself.
const MOST_EVIDENCE = 20;

function summarize({ what, since, event, advice, cause }: Draft, { now, t }: Facts): string {
  const duration = since === null || now - since < MINUTE ? '' : formatDuration(now - since, t);
  const sentence = !duration
    ? t('{{what}}: {{advice}}.', { what, advice })
    : event
      ? t('{{what}} ({{duration}} ago): {{advice}}.', { what, duration, advice })
      : t('{{what}} ({{duration}} so far): {{advice}}.', { what, duration, advice });
  return cause ? `${sentence} ${cause}` : sentence;
}

export function findAll(facts: Facts, rules: readonly Rule[]): Finding[] {
  const drafts: Draft[] = [];
  for (const rule of rules) drafts.push(...rule(facts, drafts));
  return drafts
    .map((draft) => ({
      id: draft.id,
      severity: draft.severity ?? FINDING_SEVERITY[draft.id],
      subjects: draft.subjects,
      pools: draft.pools,
      summary: summarize(draft, facts),
      since: draft.since === null ? null : isoTime(draft.since),
      message: draft.message || null,
      evidence: draft.evidence.slice(0, MOST_EVIDENCE),
      remedy: draft.remedy,
    }))
    .sort((a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity));
}
