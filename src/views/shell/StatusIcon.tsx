import { Icon } from '@patternfly/react-core';
import {
  CheckCircleIcon,
  ExclamationCircleIcon,
  ExclamationTriangleIcon,
  InfoCircleIcon,
  InProgressIcon,
  QuestionCircleIcon,
} from '@patternfly/react-icons';
import type { ReactElement } from 'react';

const ICONS = {
  done: [CheckCircleIcon, 'success'],
  working: [InProgressIcon, undefined],
  unknown: [QuestionCircleIcon, undefined],
  info: [InfoCircleIcon, 'info'],
  warning: [ExclamationTriangleIcon, 'warning'],
  error: [ExclamationCircleIcon, 'danger'],
} as const;

export type Status = keyof typeof ICONS;

export function StatusIcon({ status, large }: { status: Status; large?: boolean }): ReactElement {
  const [Shape, colour] = ICONS[status];
  return (
    <Icon status={colour} size={large ? 'xl' : undefined} isInline={!large}>
      <Shape />
    </Icon>
  );
}
