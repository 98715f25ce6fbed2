"""A user's recurrent agent in the arena, and the same network run bare."""

from typing import Any

import numpy as np

from benchmarks.speed.drivers import Case, Driver
from benchmarks.speed.in_arena import rates_beside
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.game import find_game

HIDDEN, BARE_ROWS = 128, 512


class Gru:
    """One layer that reads the history, a GRU, and one that scores the actions. All in NumPy."""

    observes = "history"
    initial_memory = np.zeros(HIDDEN, np.float32)

    def __init__(self, game: str) -> None:
        spec, self._dice = find_game(game), np.random.default_rng(0)
        gates = (HIDDEN, 3 * HIDDEN)
        shapes = (spec.history.size, HIDDEN), gates, gates, (HIDDEN, len(spec.actions.names))
        self._weights = [self._dice.standard_normal(x, np.float32) / 32 for x in shapes]

    def step(self, observation: Any, action_mask: Masks, memory: Floats) -> tuple[Ints, Floats]:
        reading, from_input, from_memory, scoring = self._weights
        new = np.maximum(observation.astype(np.float32) @ reading, 0) @ from_input
        old = memory @ from_memory
        gates = 0.5 + 0.5 * np.tanh(new[:, HIDDEN:] + old[:, HIDDEN:])
        candidate = np.tanh(new[:, :HIDDEN] + gates[:, :HIDDEN] * old[:, :HIDDEN])
        memory = candidate + gates[:, HIDDEN:] * (memory - candidate)
        totals = (np.exp(memory @ scoring) * action_mask).cumsum(axis=1)
        tickets = self._dice.random((len(totals), 1)) * totals[:, -1:]
        return (totals > tickets).argmax(axis=1), memory


def arena_and_bare(case: Case, seconds: float) -> list[float]:
    network = Gru(case.game)
    return rates_beside(network, _bare(network, case), case, seconds)


def _bare(network: Gru, case: Case) -> Driver:
    batch = case.make("batch_env", tables=BARE_ROWS, observation=network.observes)
    turn = batch.reset(case.seed)
    rows = [x.take(range(BARE_ROWS), axis=0, mode="wrap") for x in turn[:2]]
    memory = np.tile(network.initial_memory, (BARE_ROWS, 1))

    def step() -> int:
        nonlocal memory
        _, memory = network.step(rows[0], rows[1], memory)
        return BARE_ROWS

    return step
