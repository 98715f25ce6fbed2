#!/usr/bin/env bash
# Runs a command where there is no network but loopback. Needs Linux and iproute2.
# Ray asks cloud metadata addresses where it is, even with usage statistics off.
set -euo pipefail
as_root=()
[[ $(id -u) == 0 ]] || as_root=(--map-root-user)
export RAY_USAGE_STATS_ENABLED=0
exec unshare --net "${as_root[@]}" bash -c 'ip link set lo up && exec "$@"' - "$@"
