#!/usr/bin/env bash
# Runs a real OpenShift console in a container, on the cluster of your `oc login`, with the plugin from dist/.
set -euo pipefail
cd "$(dirname "$0")/.."

image=${CONSOLE_IMAGE:-quay.io/openshift/origin-console:latest}
console_port=${CONSOLE_PORT:-9000}
plugin_port=${PLUGIN_PORT:-9001}

fail() {
  echo "start:console: $1" >&2
  exit 2
}

engine=${CONTAINER_ENGINE:-$(command -v podman || command -v docker)} || fail 'neither podman nor docker is on PATH.'
command -v oc >/dev/null || fail 'oc is not on PATH.'
[[ -f dist/plugin-manifest.json ]] || fail 'dist/ is not built. Run: npm run build'
token=$(oc whoami --show-token) || fail 'the console needs a token. Run: oc login'
server=$(oc whoami --show-server)

# This console asks for no login and acts as you, so only this machine may reach it.
if [[ $(uname) == Linux ]]; then
  network=(--network=host)
  listen=127.0.0.1
  plugin_host=127.0.0.1
else
  network=(--publish "127.0.0.1:$console_port:$console_port")
  listen=0.0.0.0
  [[ $engine == *podman ]] && plugin_host=host.containers.internal || plugin_host=host.docker.internal
fi

export BRIDGE_LISTEN="http://$listen:$console_port"
export BRIDGE_USER_AUTH=disabled
export BRIDGE_USER_SETTINGS_LOCATION=localstorage
export BRIDGE_K8S_MODE=off-cluster
export BRIDGE_K8S_MODE_OFF_CLUSTER_ENDPOINT=$server
export BRIDGE_K8S_MODE_OFF_CLUSTER_SKIP_VERIFY_TLS=true
export BRIDGE_K8S_AUTH_BEARER_TOKEN=$token
export BRIDGE_PLUGINS="pool-progress=http://$plugin_host:$plugin_port"
export BRIDGE_I18N_NAMESPACES=plugin__pool-progress

# By name alone, which keeps the token out of the process list.
settings=()
for name in "${!BRIDGE_@}"; do settings+=(--env "$name"); done

node --import tsx scripts/serve-plugin.ts "$plugin_port" &
plugin_server=$!
trap 'kill "$plugin_server" 2>/dev/null' EXIT

echo "Console: http://localhost:$console_port/pool-progress"
echo 'After a change, run "npm run build -- plugin" and reload the page.'
"$engine" run --rm --pull=always --platform=linux/amd64 "${network[@]}" "${settings[@]}" "$image"
