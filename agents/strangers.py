"""Strangers: a wide population of opponents, each of which is `heuristic` with a habit."""

import re
from functools import cache
from types import ModuleType
from typing import NamedTuple

import numpy as np

from johnville.agents.base import ShippedAgent
from johnville.agents.readable import TableAgent
from johnville.engine.dice import scramble
from johnville.engine.errors import JohnvilleError, require, shown
from johnville.engine.kernel import entry
from johnville.engine.structs import Array, Floats, Ints, Masks, dtype_of
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.game import optional_part

MOST_STRANGERS = 10_000

NAME = re.compile(r"\s*(mixed-)?strangers?\s*:\s*(\d[^/\\]*)", re.IGNORECASE)

# Far past the draws that a game makes from its seed.
_SEATING = 1 << 40


@cache
def _habits_of(game: str) -> ModuleType:
    """A game has strangers if it has this module, with `Habit`, `habit_of` and `overrule`."""
    return optional_part(f"johnville.agents.{game}.habits", f"{game} has no strangers.")


class Numbers(NamedTuple):
    span: range
    is_mixed: bool

    @classmethod
    def named(cls, name: re.Match[str]) -> "Numbers":
        ends = re.fullmatch(r"([0-9]{1,18})(?:\s*-\s*([0-9]{1,18}))?\s*", name[2])
        span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        require(
            0 < len(span) <= MOST_STRANGERS,
            f"{shown(name[0])} should name one stranger, as in stranger:7, or up to "
            f"{MOST_STRANGERS:,}, as in strangers:0-999.",
        )
        return cls(span, bool(name[1]))


class Stranger(ShippedAgent):
    def __init__(self, heuristic: ShippedAgent, seed: int | None, numbers: Numbers) -> None:
        self._heuristic, self._is_mixed = heuristic, numbers.is_mixed
        self._habits = np.array(
            list(map(_habits_of(heuristic.game.name).habit_of, numbers.span)), np.int64
        )
        super().__init__(heuristic.game, seed)

    def reseed(self, seed: int | None) -> None:
        super().reseed(seed)
        self._heuristic.reseed(int(self._dice["state"][0]))

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        actions[:] = self._play(observation, action_mask, np.zeros(len(actions), np.int64))

    def _play(self, observation: Floats, action_mask: Masks, who: Ints) -> Ints:
        actions = self._heuristic.act_unchecked(observation, action_mask)
        kind = _habits_of(self.game.name)
        habits = self._habits[who].reshape(-1).view(dtype_of(kind.Habit))
        kind.overrule(observation, action_mask, habits, self._dice, actions)
        return actions


class Crowd(TableAgent, Stranger):
    """Each game seats one of many strangers in all of this agent's seats, or if mixed, one each.

    Who sits down is part of the deal, so every entrant of a match meets the same strangers.
    """

    reads_views = False

    def act(self, observation: Floats, action_mask: Masks) -> Ints:
        raise JohnvilleError(
            "act() cannot tell which stranger a row is for. Name one, as in stranger:7, or seat "
            "them with `arena` or `opponents=`."
        )

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        who = rows.seat * self._is_mixed
        _seat_strangers(tables.cores["seed"][rows.table], len(self._habits), who)
        return self._play(rows.observation, rows.action_mask, who)


@entry
def _seat_strangers(seeds: Array[np.uint64], strangers: int, seats: Ints) -> None:
    """Replace each seat's number by its stranger's."""
    for row in range(len(seats)):
        seats[row] = scramble(seeds[row], _SEATING + seats[row]) % np.uint64(strangers)
