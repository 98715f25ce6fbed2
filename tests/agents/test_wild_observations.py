"""Observations far outside the space, as after normalising, still get a legal action at once."""

import subprocess
import sys

# In another process, since a compiled loop that spins cannot be interrupted.
PROGRAM = """
import sys
import numpy as np
from johnville import agents
from johnville.envs.api.batch import BatchGame
from johnville.envs.config import Config

game, dice = sys.argv[1], np.random.default_rng(0)
env = BatchGame(Config.of(game, {}), 64)
turn, bot = env.reset(seed=0), agents.load("random", game, 0)
scripts = [agents.load(name, game, 0) for name in ("heuristic", "naive")]
for _ in range(60):
    shape = turn.observation.shape
    wild = dice.choice([-1e30, -1e12, -3, -0.3, 0, 7, 1e12, 1e30, np.inf, -np.inf, np.nan], shape)
    for share in 0.02, 0.3, 1:
        observation = np.where(dice.random(shape) < share, wild, turn.observation)
        for script in scripts:
            actions = script.act(observation, turn.action_mask)
            assert turn.action_mask[np.arange(len(actions)), actions].all()
    turn = env.step(bot.act(turn.observation, turn.action_mask))
"""


def test_the_scripted_agents_answer_legally(game):
    subprocess.run([sys.executable, "-c", PROGRAM, game], check=True, timeout=180)
