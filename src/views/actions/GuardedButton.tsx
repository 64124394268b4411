import { Button, Tooltip, type ButtonProps } from '@patternfly/react-core';
import { type ReactElement, useMemo, useRef } from 'react';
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
  size,
  isDanger,
  onClick,
  children,
}: Props): ReactElement {
  const t = useTranslate();
  const denied = usePermission(permission);
  const reason = replay ? t('Actions are off while a recording plays.') : denied;
  const click = useRef(onClick);
  click.current = onClick;
  // Each render of a tooltip makes the browser restyle the page there and then.
  return useMemo(() => {
    const button = (
      <Button
        variant={variant}
        size={size}
        isDanger={isDanger}
        isAriaDisabled={!!reason}
        data-test={testId}
        onClick={() => click.current()}
      >
        {children}
      </Button>
    );
    return reason ? <Tooltip content={reason}>{button}</Tooltip> : button;
  }, [variant, size, isDanger, reason, testId, children]);
}
