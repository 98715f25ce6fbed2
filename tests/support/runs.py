"""Policies and training runs small enough to make in a moment."""

import numpy as np

from johnville.agents.network import NetworkAgent
from johnville.envs.game import find_game

TINY_RECIPE = "format = 1\nhidden = [16]\ntables = 16\nrollout = 256\nminibatch = 128\n"


def untrained(game, seed=0):
    spec, dice = find_game(game), np.random.default_rng(0)
    shapes = (spec.observation.size, 8), (8, len(spec.actions.names))
    layers = [
        (dice.normal(size=x).astype("f4"), dice.normal(size=x[1]).astype("f4")) for x in shapes
    ]
    return NetworkAgent(spec, seed, layers)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
