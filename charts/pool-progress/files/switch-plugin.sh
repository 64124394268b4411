# Usage: switch-plugin.sh enable|disable PLUGIN
# Adds or removes one entry of the console's spec.plugins. It needs only bash and curl, so that the
# plugin's own image can run it and no second image has to be pulled or mirrored.
set -euo pipefail
action=$1 plugin=$2
account=${SERVICE_ACCOUNT_DIR:-/var/run/secrets/kubernetes.io/serviceaccount}
host=$KUBERNETES_SERVICE_HOST
[[ $host != *:* ]] || host="[$host]"
url="https://$host:$KUBERNETES_SERVICE_PORT/apis/operator.openshift.io/v1/consoles/cluster"

# Sets `status` and `body`. The token stays out of the process list.
call() {
  local reply
  reply=$(printf 'Authorization: Bearer %s\n' "$(<"$account/token")" |
    curl --silent --show-error --max-time 10 --noproxy '*' --cacert "$account/ca.crt" \
      --header @- --header 'Accept: application/yaml' --write-out '\n%{http_code}' "$@" "$url") || true
  status=${reply##*$'\n'} body=${reply%$'\n'*}
}

# Sets `version` and `plugins` from `body`. The API server lays out its YAML in one fixed way.
parse() {
  local line section='' field=''
  version='' plugins=()
  while IFS= read -r line; do
    case $line in
      [a-z]*) section=${line%%:*} ;;
      '  - '*) [[ $section.$field != spec.plugins ]] || plugins+=("${line#'  - '}") ;;
      '  '[a-z]*)
        field=${line%%:*} field=${field#'  '}
        [[ $section.$field != metadata.resourceVersion ]] || version=${line#*: }
        ;;
    esac
  done <<<"$body"
}

# Sets `steps` to the JSON Patch steps that are still needed.
plan() {
  local index removals=''
  for index in "${!plugins[@]}"; do
    [[ ${plugins[index]} == "$plugin" ]] || continue
    local path="\"path\":\"/spec/plugins/$index\""
    removals=",{\"op\":\"test\",$path,\"value\":\"$plugin\"},{\"op\":\"remove\",$path}$removals"
  done
  if [[ $action == disable ]]; then
    steps=$removals
  elif [[ -n $removals ]]; then
    steps=''
  elif [[ $body == *$'\n  plugins:\n'* ]]; then
    steps=",{\"op\":\"add\",\"path\":\"/spec/plugins/-\",\"value\":\"$plugin\"}"
  else
    steps=",{\"op\":\"add\",\"path\":\"/spec/plugins\",\"value\":[\"$plugin\"]}"
  fi
}

for ((attempt = 1; attempt <= 30; attempt++)); do
  call
  if [[ $status == 404 && $action == disable ]]; then
    echo 'The cluster has no console.'
    exit 0
  elif [[ $status == 200 ]]; then
    parse
    plan
    # The test fails if anyone changed the object since we read it.
    [[ -z $steps ]] || call --request PATCH --header 'Content-Type: application/json-patch+json' \
      --data "[{\"op\":\"test\",\"path\":\"/metadata/resourceVersion\",\"value\":$version}$steps]"
    if [[ $status == 200 ]]; then
      echo "$plugin is ${action}d."
      exit 0
    fi
  fi
  echo "Attempt $attempt: HTTP $status" >&2
  sleep "$((attempt / 10)).$((RANDOM % 10))"
done
printf 'Could not %s %s. The last answer was:\n%s\n' "$action" "$plugin" "$body" >&2
exit 1
