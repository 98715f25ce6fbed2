"""The `optimal` Intern: the `probation` preset, solved exactly by dynamic programming.

The engine itself lists the moves, with each face of the die fed to it in turn. In this preset
an observation holds all that the Intern knows, and the secrets that fit it are equally likely.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from johnville.agents.base import ShippedAgent
from johnville.agents.lookup import Keys, fingerprints, look_up
from johnville.engine.structs import Floats, Ints, Masks, Rewards
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState

PRESET = "probation"

_FACES = 6
_ENDED = -1


@dataclass(frozen=True)
class Solution:
    value: float
    """The expected reward of the best play."""

    observations: Keys
    """The fingerprint of each observation that can occur, sorted."""

    actions: Ints


class OptimalAgent(ShippedAgent):
    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        solution = solve()
        found = look_up(solution.observations, observation, action_mask, "optimal", PRESET)
        has_choice = action_mask.sum(axis=1) > 1
        actions[:] = np.where(has_choice, solution.actions[found], action_mask.argmax(axis=1))


@cache
def solve() -> Solution:
    """Solve the `probation` preset exactly. The result's `value` is what the best play earns."""
    graph = _Graph(Config.of("internville", {"scenario": PRESET}))
    observations, belief = np.unique(graph.observations, return_inverse=True)
    actions = len(graph.config.game.actions.names)
    cell, cells = belief[graph.source] * actions + graph.action, len(observations) * actions
    ways = np.bincount(cell, minlength=cells)
    # The last entry is for a finished game. No position recurs, so the values settle exactly.
    values = np.zeros(len(belief) + 1)
    while True:
        totals = np.bincount(cell, graph.reward + values[graph.target], cells)
        worths = np.where(ways > 0, totals / ways.clip(1), -np.inf).reshape(-1, actions)
        improved = worths.max(axis=1)[belief]
        if np.array_equal(improved, values[:-1]):
            return Solution(float(values[graph.starts].mean()), observations, worths.argmax(axis=1))
        values[:-1] = improved


class _Graph:
    """Every position of the game, and an edge for each of its actions and each face."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self._numbers: dict[int, int] = {}
        self._observations: list[Keys] = []
        self.starts, games, masks = self._number(self._deals())
        edges: list[tuple[Ints, Ints, Rewards, Ints]] = []
        while len(games):
            first = len(self._numbers) - len(games)
            source, action = (column.repeat(_FACES) for column in masks.nonzero())
            tables = self._tables(len(source))
            tables.as_bytes()[:] = games[source]
            tables.cores["dice"]["scripted"] = 1
            tables.cores["dice"]["script"][:, 0] = np.arange(len(source)) % _FACES
            tables.play(np.arange(len(source)), np.zeros_like(source), action)
            target, games, masks = self._number(tables)
            edges.append((first + source, action, tables.reward[:, 0], target))
        self.source, self.action, self.reward, self.target = map(
            np.concatenate, zip(*edges, strict=True)
        )
        self.observations = np.concatenate(self._observations)

    def _tables(self, count: int) -> BatchedState:
        return BatchedState(self.config, count, skips_forced=True)

    def _deals(self) -> BatchedState:
        abilities = range(self._tables(1).games["setup"]["abilities"].item())
        secrets = list(product(abilities, repeat=2))
        tables = self._tables(len(secrets))
        tables.cores["deal"]["scripted"] = 2
        tables.cores["deal"]["script"][:, :2] = secrets
        tables.reset(seed=0)
        return tables

    def _number(self, tables: BatchedState) -> tuple[Ints, NDArray[np.uint8], Masks]:
        """Each table's position by number, and the bytes and masks of those not met before."""
        live = np.flatnonzero(~tables.done)
        observations, masks = tables.observe(live, np.zeros_like(live))
        seen = fingerprints(observations)
        secrets = tables.games["sheets"]["secrets"][live, 0].astype(np.float32)
        keys, example, inverse = np.unique(
            seen ^ fingerprints(secrets), return_index=True, return_inverse=True
        )
        known = len(self._numbers)
        numbers = np.array(
            [self._numbers.setdefault(key, len(self._numbers)) for key in keys.tolist()], np.int64
        )
        new = example[numbers >= known]
        self._observations.append(seen[new])
        positions = np.full(tables.count, _ENDED)
        positions[live] = numbers[inverse]
        return (
            positions,
            tables.as_bytes()[live[new]],
            masks[new],
        )
