import { useAccessReview } from '@openshift-console/dynamic-plugin-sdk';
import type { Permission } from '../../model/actions/request';
import { MCO_NAMESPACE } from '../../model/api/keys';
import { KINDS } from '../../model/api/kinds';
import { useTranslate } from '../useTranslate';

/** Why the user may not do it, or null. The review fails open, so a write must still handle a 403. */
export function usePermission(permission: Permission | null): string | null {
  const t = useTranslate();
  const { verb = 'get', kind = 'MachineConfigPool', name } = permission ?? {};
  const { group, plural, namespaced } = KINDS[kind];
  const [allowed, loading] = useAccessReview({
    group,
    resource: plural,
    verb,
    name,
    namespace: namespaced ? MCO_NAMESPACE : undefined,
  });
  if (!permission || allowed || loading) return null;
  return t('You do not have permission to {{verb}} {{resource}}.', { verb, resource: plural });
}
