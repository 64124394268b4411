import type { ButtonProps } from '@patternfly/react-core';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom-v5-compat';
import type { ClusterView } from '../../live/cluster-view';
import { useTranslate } from '../../live/useTranslate';
import type { OSConfig } from '../../model/cluster/types';
import { GuardedButton } from '../actions/GuardedButton';
import { createConfigPath, editConfigPath } from '../paths';

interface Props extends Pick<ButtonProps, 'variant'> {
  view: ClusterView;
}

export function CreateConfigButton({ view, variant = 'primary' }: Props): ReactElement {
  const t = useTranslate();
  const navigate = useNavigate();
  return (
    <GuardedButton
      permission={{ verb: 'create', kind: 'MachineOSConfig' }}
      replay={view.replay}
      variant={variant}
      testId="action-create-config"
      onClick={() => navigate(createConfigPath)}
    >
      {t('Create MachineOSConfig')}
    </GuardedButton>
  );
}

export function EditConfigButton({
  config: { name },
  view,
  variant,
}: Props & { config: OSConfig }): ReactElement {
  const t = useTranslate();
  const navigate = useNavigate();
  return (
    <GuardedButton
      permission={{ verb: 'update', kind: 'MachineOSConfig', name }}
      replay={view.replay}
      variant={variant}
      testId="action-edit-config"
      onClick={() => navigate(editConfigPath(name))}
    >
      {t('Edit MachineOSConfig')}
    </GuardedButton>
  );
}
