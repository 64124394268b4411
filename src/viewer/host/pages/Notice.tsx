import type { ReactElement, ReactNode } from 'react';

export function Notice({ title, children }: { title: string; children?: ReactNode }): ReactElement {
  return (
    <div className="viewer-section" role="status" data-test="viewer-notice">
      <h2 className="viewer-subheading">{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Loading(): ReactElement {
  return (
    <p className="viewer-section viewer-subtle" data-test="viewer-loading">
      Loading…
    </p>
  );
}

export function UnknownKind({ reference }: { reference?: string }): ReactElement {
  return (
    <Notice title="Unknown kind">The viewer has found no resource type “{reference}” on this cluster.</Notice>
  );
}
