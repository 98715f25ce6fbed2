"""What PettingZoo's two APIs share: seats, spaces and `max_cycles`."""

from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete

from johnville.engine.core import MAX_ROUNDS
from johnville.engine.errors import unknown, whole_number
from johnville.envs.api.one_table import OneTable
from johnville.envs.config import RENDER_MODES, Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.copies import OwnsArrays

Observation = Any
"""A dict of two arrays, or with `flat=True` one array."""

Info = dict[str, Any]


class PettingZooGame(OneTable, OwnsArrays):
    _BOUND: tuple[str, ...]
    """What `_bind` sets: machine code, and views of other arrays. A copy makes its own."""

    def __init__(self, config: Config) -> None:
        self._sit_at(BatchedState(config, 1, skips_forced=False, keeps_moves=True))
        self.metadata = {
            "name": config.game.env_name,
            "render_modes": RENDER_MODES,
            "render_fps": 2,
            "is_parallelizable": False,
        }
        # Callers shuffle and sort the two lists, so no seat's number is ever read from them.
        self.seat_names = tuple(config.game.seat_names(config.options.players))
        self.possible_agents = list(self.seat_names)
        self.agents: list[str] = []
        self._kind, self._is_flat = config.adapter.observation, config.adapter.flat
        self._is_recording = config.recording
        # Else, once a cached property is read, Python 3.11 finds every attribute the slow way.
        self.__dict__ = dict(vars(self).items())

    def _bind(self) -> None:
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in self._BOUND}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._bind()

    @cached_property
    def observation_spaces(self) -> "dict[str, Dict | Box]":
        if self._is_flat:
            return {agent: self.layout.space() for agent in self.seat_names}
        return {agent: self.tables.config.game.seat_space(self._kind) for agent in self.seat_names}

    @cached_property
    def action_spaces(self) -> "dict[str, Discrete[np.int64]]":
        return {agent: Discrete(len(self.action_names)) for agent in self.seat_names}

    @cached_property
    def state_space(self) -> Box:
        return self.tables.game.state.space()

    def observation_space(self, agent: str) -> "Dict | Box":
        return self.observation_spaces[self.known_seat(agent)]

    def action_space(self, agent: str) -> "Discrete[np.int64]":
        return self.action_spaces[self.known_seat(agent)]

    def known_seat(self, agent: str) -> str:
        if agent not in self.seat_names:
            raise unknown("seat", agent, self.seat_names)
        return agent

    @property
    def max_cycles(self) -> int | None:
        """The rounds after which a game is truncated. With None it runs to its end."""
        rounds: int = self.tables.cores["max_rounds"].item(0)
        return None if rounds == MAX_ROUNDS else rounds

    @max_cycles.setter
    def max_cycles(self, rounds: int | None) -> None:
        limit = MAX_ROUNDS if rounds is None else whole_number("max_cycles", rounds, 1, MAX_ROUNDS)
        self.tables.cores["max_rounds"] = limit
