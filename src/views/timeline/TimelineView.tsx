import { Alert, Title } from '@patternfly/react-core';
import { type ReactElement, useMemo } from 'react';
import type { ClusterView } from '../../live/cluster-view';
import { useTimelineState } from '../../live/timeline/store';
import { useTranslate } from '../../live/useTranslate';
import { formatDuration, HOUR, isoTime, MINUTE } from '../../model/text/time';
import { orderedLanes, wholePeriod } from '../../model/timeline/axis';
import type { Period } from '../../model/timeline/lane';
import type { Timeline } from '../../model/timeline/timeline';
import { ChoiceFilter, NameFilter } from '../lists/ListFilters';
import { EmptyNotice } from '../shell/EmptyNotice';
import { useListParams } from '../shell/useListParams';
import { CheckList } from './CheckList';
import { Lanes } from './Lanes';
import { Legend } from './Legend';
import { PoolEstimate } from './PoolEstimate';
import { readableTime } from './readable-time';

const ZOOMS = new Map([
  ['4h', 4 * HOUR],
  ['1h', HOUR],
  ['10m', 10 * MINUTE],
]);

function Chart({
  timeline,
  whole,
  now,
  replay,
}: {
  timeline: Timeline;
  whole: Period;
  now: number;
  replay: boolean;
}): ReactElement {
  const t = useTranslate();
  const [get] = useListParams();
  const [name, zoom] = [get('name').trim().toLowerCase(), ZOOMS.get(get('last'))];
  const { layout, gaps, observed } = timeline;
  const lanes = useMemo(
    () => orderedLanes(timeline).filter((lane) => lane.name.includes(name) || lane.pool === name),
    // The timeline grows in place, and `layout` says when its lanes change.
    // eslint-disable-next-line react-hooks/exhaustive-deps
    [timeline, layout, name],
  );
  const period = zoom ? { from: now - zoom, to: now } : whole;
  const watchedFrom = observed?.from ?? now;
  const unobserved = gaps.reduce((sum, { from, to }) => sum + to - from, 0);
  const zooms = [...ZOOMS].map(([value, length]) => ({
    value,
    label: t('Last {{duration}}', { duration: formatDuration(length, t) }),
  }));
  return (
    <>
      <div className="pp-timeline__bar">
        <NameFilter />
        <ChoiceFilter
          param="last"
          label={t('Period')}
          choices={[{ value: '', label: t('Whole history') }, ...zooms]}
        />
      </div>
      <Lanes
        lanes={lanes}
        gaps={gaps}
        period={period}
        watchedFrom={watchedFrom}
        now={now}
        marksNow={replay}
      />
      {!lanes.length && <p>{t('No lane matches the filter.')}</p>}
      <Legend />
      <p className="pp-subtle" data-test="watched" data-time={isoTime(whole.to)}>
        {t('Watched from {{from}} to {{to}}.', {
          from: readableTime(watchedFrom),
          to: readableTime(whole.to),
        })}{' '}
        {unobserved > 0 &&
          t('Not observed for {{duration}} of that.', { duration: formatDuration(unobserved, t) })}
      </p>
    </>
  );
}

export function TimelineView({ view }: { view: ClusterView }): ReactElement {
  const t = useTranslate();
  const { watched, replay, unsaved, unrecorded } = useTimelineState((state) => state);
  // A replay draws the whole recording, with a line at the instant that the checks and the states speak of.
  const [drawn, current] = replay ? [replay.recording.timeline, replay.timeline] : [watched, watched];
  const whole = drawn && wholePeriod(drawn);
  return (
    <>
      {!replay && unrecorded !== null && (
        <Alert
          variant="danger"
          isInline
          component="h2"
          title={t('Nothing is being recorded')}
          data-test="unrecorded"
        >
          {unrecorded}
        </Alert>
      )}
      {!replay && unsaved !== null && (
        <Alert
          variant="warning"
          isInline
          component="h2"
          title={t('This history will not survive a reload')}
          data-test="unsaved"
        >
          {t("The browser's storage failed: {{cause}} Save a recording to keep it.", {
            cause: unsaved.replace(/\.?$/, '.'),
          })}
        </Alert>
      )}
      {drawn && whole && current?.observed ? (
        <div className="pp-timeline">
          <section className="pp-stack pp-timeline__lanes" aria-label={t('What happened when')}>
            <Title headingLevel="h2">{t('What happened when')}</Title>
            {!view.stale &&
              view.assessment.pools.map((pool) => <PoolEstimate key={pool.name} pool={pool} named />)}
            <Chart timeline={drawn} whole={whole} now={current.observed.to} replay={view.replay} />
          </section>
          <CheckList
            checks={current.checks(t)}
            onSeek={replay ? (time) => replay.seek(replay.recording.frameAt(time)) : undefined}
          />
        </div>
      ) : (
        unrecorded === null && <EmptyNotice why="loading" title={t('Loading the history')} />
      )}
    </>
  );
}
