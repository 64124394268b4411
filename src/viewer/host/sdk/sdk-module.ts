import { useAccessReview } from '@openshift-console/dynamic-plugin-sdk/lib/app/components/utils/rbac';
import { useModal } from '@openshift-console/dynamic-plugin-sdk/lib/app/modal-support/useModal';
import { HealthState } from '@openshift-console/dynamic-plugin-sdk/lib/extensions/console-types';
import {
  consoleFetch,
  consoleFetchJSON,
  consoleFetchText,
} from '@openshift-console/dynamic-plugin-sdk/lib/utils/fetch/console-fetch';
import { useK8sModel } from '@openshift-console/dynamic-plugin-sdk/lib/utils/k8s/hooks/useK8sModel';
import { useK8sWatchResource } from '@openshift-console/dynamic-plugin-sdk/lib/utils/k8s/hooks/useK8sWatchResource';
import { useK8sWatchResources } from '@openshift-console/dynamic-plugin-sdk/lib/utils/k8s/hooks/useK8sWatchResources';
import * as k8s from '@openshift-console/dynamic-plugin-sdk/lib/utils/k8s/k8s-resource';
import { ResourceLink } from './ResourceLink';

/** All that the plugin may use of the SDK. Add only what every console from 4.17 on exports. */
const EXPORTS = {
  consoleFetch,
  consoleFetchJSON,
  consoleFetchText,
  HealthState,
  k8sCreate: k8s.k8sCreateResource,
  k8sDelete: k8s.k8sDeleteResource,
  k8sGet: k8s.k8sGetResource,
  k8sList: k8s.k8sListResource,
  k8sPatch: k8s.k8sPatchResource,
  k8sUpdate: k8s.k8sUpdateResource,
  ResourceLink,
  useAccessReview,
  useK8sModel,
  useK8sWatchResource,
  useK8sWatchResources,
  useModal,
} satisfies Partial<Record<keyof typeof import('@openshift-console/dynamic-plugin-sdk'), unknown>>;

/** Webpack and promises ask any module for these. */
const PROBES = ['__esModule', 'then'];

export const sdkModule = new Proxy(EXPORTS, {
  get(listed, name) {
    if (typeof name === 'symbol' || name in listed || PROBES.includes(name)) return Reflect.get(listed, name);
    throw new Error(`The viewer does not offer the SDK's "${name}": see src/viewer/host/sdk/sdk-module.ts.`);
  },
});
