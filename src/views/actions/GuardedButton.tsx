import { Button, Tooltip, type ButtonProps } from '@patternfly/react-core';
import type { ReactElement } from 'react';
import { usePermission } from '../../live/actions/usePermission';
import { useTranslate } from '../../live/useTranslate';
import type { Permission } from '../../model/actions/request';

interface Props extends Pick<ButtonProps, 'variant' | 'size' | 'isDanger' | 'children'> {
  permission: Permission | null;
  replay: boolean;
  testId: string;
  onClick: () => void;
}

/** A button that is disabled, and says why, in a replay or without the permission. */
export function GuardedButton({
  permission,
  replay,
  testId,
  variant = 'secondary',
  ...rest
}: Props): ReactElement {
  const t = useTranslate();
  const denied = usePermission(permission);
  const reason = replay ? t('Actions are off while a recording plays.') : denied;
  const button = <Button {...rest} variant={variant} isAriaDisabled={!!reason} data-test={testId} />;
  return reason ? <Tooltip content={reason}>{button}</Tooltip> : button;
}
