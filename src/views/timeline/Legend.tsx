import { memo, type ReactElement } from 'react';
import { useTranslate } from '../../live/useTranslate';
import { type Look, lookLabels, LOOKS } from '../../model/timeline/looks';
import { spanClass } from './LaneTrack';

export const Legend = memo(function Legend(): ReactElement {
  const t = useTranslate();
  return (
    <ul className="pp-timeline-key" aria-label={t('Key')}>
      {(Object.entries(lookLabels(t)) as [Look, string][]).map(([look, label]) => (
        <li key={look}>
          <span className={spanClass(look)} style={{ background: LOOKS[look].pattern }} />
          {label}
        </li>
      ))}
      <li>
        <span className={spanClass('waiting', true)} />
        {t("From the objects' times")}
      </li>
      <li>
        <span className="pp-gap" />
        {t('Not observed')}
      </li>
    </ul>
  );
});
