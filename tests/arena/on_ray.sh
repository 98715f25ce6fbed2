#!/usr/bin/env bash
# Checks that a match on a two-worker Ray cluster equals the local one. Needs Linux and iproute2.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
exec "$here/../../examples/offline.sh" "${PYTHON:-python}" "$here/on_ray.py"
