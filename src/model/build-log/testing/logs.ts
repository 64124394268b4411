/** Pieces of a synthetic build log, in the order and the wording of the operator's script. */
export const PROXY_PASSWORD = 'c0rrect-horse';
export const BASE = `mirror.test:5000/release/os@sha256:${'ab'.repeat(32)}`;
export const TARGET = 'registry.test/infra/os:worker-1234';

export const debug = (message) => `time="2026-01-05T08:00:00Z" level=debug msg="${message}"`;

export const PREPARE = [
  '+ /usr/bin/p11-kit extract --format=pem-bundle --overwrite /etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
  '+ ETC_PKI_ENTITLEMENT_MOUNTPOINT=',
  `+ export HTTP_PROXY=http://ops:${PROXY_PASSWORD}@squid.test:3128`,
];
export const PULL = [
  `+ buildah bud --log-level=DEBUG --storage-driver vfs --tag ${TARGET} /home/build/context`,
  `[1/3] STEP 1/3: FROM ${BASE} AS extract`,
  debug('GET https://mirror.test:5000/v2/: unauthorized, manifest unknown, no such host'),
];
export const CONFIG = [
  'Writing manifest to image destination',
  `[2/3] STEP 1/9: FROM ${BASE} AS configs`,
  '[2/3] STEP 3/9: RUN container="oci" exec -a ignition-apply /usr/lib/dracut/modules.d/30ignition/ignition',
];
export const EXTENSIONS = [
  `[2/3] STEP 4/9: RUN --mount=type=bind,from=${BASE},source=/,target=/tmp/mco-extensions/os-extensions-content bash <<'EOF' (set -xeuo pipefail...)`,
];
export const LABELS = [
  '[2/3] STEP 6/9: RUN update-ca-trust',
  '[2/3] STEP 8/9: LABEL machineconfigpool=worker',
  `[2/3] STEP 9/9: LABEL baseOSContainerImage=${BASE}`,
];
export const userStep = (step) => [
  ...PULL,
  ...CONFIG,
  ...LABELS,
  '[3/3] STEP 1/4: FROM configs AS final',
  `[3/3] STEP 2/4: ${step}`,
];
export const failingStep = (step, ...output) => [
  ...userStep(step),
  ...output,
  'subprocess exited with status 1',
  debug('Error building at step {Command:run}'),
  `Error: building at STEP "${step}": exit status 1`,
];
export const PUSH = [
  `[3/3] COMMIT ${TARGET}`,
  `+ buildah push --storage-driver vfs ${TARGET}`,
  'Copying blob sha256:77',
];
export const PUSHED = [...PUSH, 'Writing manifest to image destination'];
export const UNREGISTERED =
  'This system is not registered with an entitlement server. You can use subscription-manager to register.';

export const logOf = (...parts) => `${[...PREPARE, ...parts.flat()].join('\n')}\n`;
