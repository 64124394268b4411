# Usage: serve.sh CONFIG CERTIFICATE SECONDS
# Runs nginx, and has it reload when the service CA rotates the certificate.
set -eu
config=$1 certificate=$2 interval=$3

served=$(<"$certificate")
while sleep "$interval" && kill -0 $$; do
  present=$(cat "$certificate") || continue
  if [[ $present != "$served" ]]; then
    served=$present
    kill -HUP $$
  fi
done &

exec nginx -e stderr -c "$config"
