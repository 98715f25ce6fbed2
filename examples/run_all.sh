#!/usr/bin/env bash
# Trains each example on each game, and fails unless all beat a baseline. `./run examples` calls it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
python=${PYTHON:-python}
export OMP_NUM_THREADS=1
"$python" -c 'import minari'
"$python" -m pytest --quiet ../tests/envs/recording/test_minari.py
for game in john internville; do
  echo "== Cloning, $game" && "$python" clone.py $game
  echo "== Recurrent PPO, $game" && "$python" recurrent_ppo.py $game
  echo "== TorchRL, $game" && "$python" torchrl_ppo.py $game
  echo "== RLlib, $game" && ./offline.sh "$python" rllib_ppo.py $game
done
