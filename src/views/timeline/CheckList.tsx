import { Button, Label, Title } from '@patternfly/react-core';
import { OutlinedEyeIcon } from '@patternfly/react-icons';
import type { ReactElement } from 'react';
import { useTranslate } from '../../live/useTranslate';
import { isoTime } from '../../model/text/time';
import { type Check, resultLabel } from '../../model/timeline/checks/check';

import { readableTime } from './readable-time';

const LOOKS = {
  pass: { status: 'success', variant: 'outline' },
  fail: { status: 'danger' },
  'not-observed': { variant: 'outline', icon: <OutlinedEyeIcon /> },
} as const;

interface CheckListProps {
  checks: readonly Check[];
  /** Given in a replay. */
  onSeek?: (time: number) => void;
}

export function CheckList({ checks, onSeek }: CheckListProps): ReactElement {
  const t = useTranslate();
  return (
    <section className="pp-stack" aria-label={t('Checks')}>
      <Title headingLevel="h2">{t('Checks')}</Title>
      <ul className="pp-checks">
        {checks.map(({ id, title, result, at, detail }) => (
          <li key={id} data-test={`check-${id}`} data-result={result}>
            <Label isCompact {...LOOKS[result]}>
              {resultLabel(result, t)}
            </Label>{' '}
            {title}
            <div className="pp-subtle pp-checks__detail">
              {at !== null && (
                <>
                  <strong>
                    <time dateTime={isoTime(at)}>{readableTime(at)}</time>:
                  </strong>{' '}
                </>
              )}
              {detail}{' '}
              {at !== null && onSeek && (
                <Button variant="link" isInline onClick={() => onSeek(at)}>
                  {t('Show that moment')}
                </Button>
              )}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
