import { EmptyState, EmptyStateBody, EmptyStateFooter, Spinner } from '@patternfly/react-core';
import { CubesIcon, ExclamationCircleIcon, LockIcon } from '@patternfly/react-icons';
import type { ReactElement, ReactNode } from 'react';

const ICONS = {
  loading: Spinner,
  empty: CubesIcon,
  absent: CubesIcon,
  forbidden: LockIcon,
  failed: ExclamationCircleIcon,
};

interface EmptyNoticeProps {
  why: keyof typeof ICONS;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

/** Stands where content would be, and says why there is none. */
export function EmptyNotice({ why, title, children, action }: EmptyNoticeProps): ReactElement {
  return (
    <EmptyState data-test={why} variant="lg" headingLevel="h2" titleText={title} icon={ICONS[why]}>
      {children && <EmptyStateBody>{children}</EmptyStateBody>}
      {action && <EmptyStateFooter>{action}</EmptyStateFooter>}
    </EmptyState>
  );
}
