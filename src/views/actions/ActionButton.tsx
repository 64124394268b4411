import type { ButtonProps } from '@patternfly/react-core';
import { useMemo, useState, type ReactElement } from 'react';
import type { ClusterView } from '../../live/cluster-view';
import { useTranslate } from '../../live/useTranslate';
import { actionLabel } from '../../model/actions/labels';
import { permissionFor, type ActionRequest } from '../../model/actions/request';
import { GuardedButton } from './GuardedButton';
import { onDemand } from '../shell/on-demand';

const ActionDialog = onDemand(async () => (await import('./ActionDialog')).ActionDialog);

interface Props extends ActionRequest, Pick<ButtonProps, 'size'> {
  view: ClusterView;
}

export function ActionButton({
  view,
  size,
  type,
  target: { kind, name, apiVersion, uid },
}: Props): ReactElement {
  const t = useTranslate();
  // The request is fixed at the click, so the dialog notices an object that is replaced while it is open.
  const [opened, setOpened] = useState<ActionRequest | null>(null);
  // Each render of a disabled button's tooltip makes the browser restyle the page there and then.
  const button = useMemo(() => {
    const request = { type, target: { kind, name, apiVersion, uid } };
    return (
      <GuardedButton
        permission={permissionFor(request)}
        replay={view.replay}
        size={size}
        isDanger={type.startsWith('delete')}
        testId={`action-${type}`}
        onClick={() => setOpened(request)}
      >
        {actionLabel(type, t)}
      </GuardedButton>
    );
  }, [type, kind, name, apiVersion, uid, size, view.replay, t]);
  return (
    <>
      {button}
      {opened && !view.replay && (
        <ActionDialog request={opened} view={view} onClose={() => setOpened(null)} />
      )}
    </>
  );
}
