import type { ReactElement } from 'react';
import { useTranslate } from '../../live/useTranslate';
import { ClusterPage } from '../shell/ClusterPage';
import { TimelineTools } from './TimelineTools';
import { TimelineView } from './TimelineView';
import './timeline.css';

export function TimelinePage(): ReactElement {
  const t = useTranslate();
  return (
    <ClusterPage title={t('Timeline')} section="timeline" toolbar={(view) => <TimelineTools view={view} />}>
      {(view) => <TimelineView view={view} />}
    </ClusterPage>
  );
}
