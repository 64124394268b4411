import { Title } from '@patternfly/react-core';
import type { ReactElement, ReactNode } from 'react';
import './details.css';

interface Props {
  title: string;
  /** Shown beside the title. */
  aside?: ReactNode;
  'data-test': string;
  'data-status'?: string;
  children: ReactNode;
}

export function Panel({ title, aside, children, ...attributes }: Props): ReactElement {
  return (
    <section className="pp-panel pp-details__panel" {...attributes}>
      <div className="pp-details__row">
        <Title headingLevel="h2" size="lg">
          {title}
        </Title>
        {aside}
      </div>
      {children}
    </section>
  );
}
