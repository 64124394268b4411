import type { ReactElement } from 'react';
import { useTranslate } from '../../live/useTranslate';
import type { Phase } from '../../model/report';
import { phaseLabel } from '../../model/text/labels';
import './phases.css';

export const phaseClass = (phase: Phase | 'unknown'): string => `pp-phase pp-phase--${phase}`;

export function PhaseName({ phase, count }: { phase: Phase; count?: number }): ReactElement {
  const t = useTranslate();
  return (
    <span>
      <span className={`pp-swatch ${phaseClass(phase)}`} />
      {count === undefined
        ? phaseLabel(phase, t)
        : t('{{phase}}: {{number}}', { phase: phaseLabel(phase, t), number: count })}
    </span>
  );
}
