import type { Translate } from '../text/translate';
import type { ActionType } from './request';

export const actionLabel = (type: ActionType, t: Translate): string =>
  ({
    rebuild: t('Rebuild'),
    'pause-pool': t('Pause pool'),
    'resume-pool': t('Resume pool'),
    'delete-build': t('Delete build'),
    'delete-pod': t('Delete pod'),
    'delete-config': t('Delete MachineOSConfig'),
  })[type];
