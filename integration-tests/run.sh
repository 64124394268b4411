#!/usr/bin/env bash
# Runs the integration tests on a fresh build, unless $IS_BUILT says that there is one. Arguments go to `playwright test`.
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH="$PATH:/usr/sbin:$PWD/.tools/bin"

problems=()
need() { command -v "$1" >/dev/null || problems+=("$1 is not on PATH ($2)."); }

need "${CHROMIUM:-chromium-headless-shell}" 'Debian: chromium-headless-shell'
need nginx 'Debian: nginx-light'
need openssl 'Debian: openssl'
need git 'Debian: git'
need curl 'Debian: curl'
need promtool 'Debian: prometheus'
need prometheus-alertmanager 'Debian: prometheus-alertmanager'
need buildah 'Debian: buildah'
need etcd 'conda-forge: etcd'
need kube-apiserver 'conda-forge: kubernetes-server=1.34'
need kube-controller-manager 'conda-forge: kubernetes-server=1.34'
need helm 'conda-forge: kubernetes-helm'
need oc 'conda-forge: openshift-cli'

if ((${#problems[@]})); then
  printf '%s\n' 'The integration tests cannot run. See CONTRIBUTING.md.' "${problems[@]/#/  }" >&2
  exit 2
fi

[[ -d ${POOL_PROGRESS_CRDS:-../shared/crds} ]] ||
  echo 'Skipped: the tests on a real API server, which needs OpenShift’s CRDs. CONTRIBUTING.md says how to fetch them.'
[[ -d ../shared/recordings ]] ||
  echo 'Skipped: the tests on a recording of the real controllers, which is not part of this repository.'

[[ -n ${IS_BUILT:-} ]] || npm run build
hosts=integration-tests/hosts
[[ $hosts/node_modules -nt $hosts/package-lock.json ]] || npm ci --prefix "$hosts" --no-audit --no-fund
npx tsx "$hosts/build.ts"
# The API servers are small and share the cores. So set, they spend a fifth less on garbage and idle threads.
export GOGC=400 GOMAXPROCS=1
exec npx playwright test "$@"
