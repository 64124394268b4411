import { Alert } from '@patternfly/react-core';
import type { ReactElement } from 'react';
import type { ClusterView } from '../../live/cluster-view';
import { useTranslate } from '../../live/useTranslate';
import type { Kind } from '../../model/api/objects';
import { redact } from '../../model/text/redact';

/** Says what could not be read, and what the page does without it. */
export function MissingData({ view: { sources } }: { view: ClusterView }): ReactElement | null {
  const t = useTranslate();
  const consequences: [Kind, string][] = [
    ['ClusterVersion', t('The bars show config rollouts, whatever the release.')],
    ['ClusterOperator', t('The operator’s own problems are not shown.')],
    ['MachineConfig', t('Completion is inferred from the operator’s report.')],
    ['Node', t('The bars come from the pools’ counts alone.')],
    ['MachineOSConfig', t('Image builds are not shown.')],
    ['MachineOSBuild', t('Image builds are not shown.')],
  ];
  const notes = consequences.flatMap(([kind, consequence]) => {
    const source = sources[kind];
    const buildKind = kind.startsWith('MachineOS');
    // Most clusters build no images, so only a sign of one makes these worth a note.
    if (
      source.status === 'ready' ||
      source.status === 'loading' ||
      (buildKind && source.status !== 'forbidden')
    )
      return [];
    const cause =
      source.status === 'forbidden'
        ? t('You may not read {{kind}}s.', { kind })
        : source.status === 'failed'
          ? t('{{kind}}s could not be read ({{message}}).', { kind, message: redact(source.message) })
          : t('There are no {{kind}}s to read.', { kind });
    return (
      <div key={kind}>
        {cause} {consequence}
      </div>
    );
  });
  if (notes.length === 0) return null;
  return (
    <Alert data-test="missing-data" variant="info" isInline component="h2" title={t('Some data is missing')}>
      {notes}
    </Alert>
  );
}
