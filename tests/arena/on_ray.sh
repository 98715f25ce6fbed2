#!/usr/bin/env bash
# Checks that a match on a two-worker Ray cluster equals the local one. Needs Linux and iproute2.
# Ray asks cloud metadata addresses where it is, so it runs where there is nothing but loopback.
set -euo pipefail
as_root=()
[[ $(id -u) == 0 ]] || as_root=(--map-root-user)
exec unshare --net "${as_root[@]}" bash -c 'ip link set lo up && exec "$0" "$1"' \
  "${PYTHON:-python}" "$(dirname "${BASH_SOURCE[0]}")/on_ray.py"
