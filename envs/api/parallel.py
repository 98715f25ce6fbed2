"""PettingZoo's Parallel API. A seat with nothing to decide has one legal action, `wait`."""

import struct
from collections.abc import Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from pettingzoo import ParallelEnv

from johnville.engine.errors import unknown
from johnville.engine.structs import Floats, Masks
from johnville.envs.api.pettingzoo_base import Info, Observation, PettingZooGame
from johnville.envs.config import Config
from johnville.envs.core.illegal import ILLEGAL_FLAG, IllegalActionError
from johnville.envs.core.layout import WAIT
from johnville.envs.core.loops import DONE
from johnville.envs.core.observing import write_observations

Flags = dict[str, bool]


class ParallelGame(PettingZooGame, ParallelEnv):  # type: ignore[misc]
    """One game in PettingZoo's Parallel API. A game's `parallel_env()` makes it.

    Observation: a dict of `observation` (float32) and `action_mask` (int8), in new arrays.
        The options `observation` and `flat` give other forms.
    Actions: a dict from each seat's name to the number of one of `action_names`.
    Reward: a float for each seat, as the game's `reward` option defines it.
    Ending: all seats terminate together when the game ends, or are truncated by `max_cycles`.
    """

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        players = len(self.seat_names)
        self._table = np.zeros(players, np.int64)
        self._seats = np.arange(players, dtype=np.int64)
        self._in_seat_order = itemgetter(*self.seat_names) if players > 1 else self._lone_action
        # Packing checks and converts the actions faster than NumPy does.
        self._moves, self._packing = np.zeros(players, np.int64), f"{players}q"
        self._no_rewards = dict.fromkeys(self.seat_names, 0.0)
        self._no_flags = dict.fromkeys(self.seat_names, False)

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Start a game. Without a seed, it is the next game of the series.

        `options` may hold `sheets`, a list with a sheet for each seat.
        """
        self.tables.reset(seed, options)
        self.agents = self.possible_agents.copy()
        self._show_new_game()
        infos: dict[str, Info] = {agent: {} for agent in self.seat_names}
        return self._flattened(infos) if self._is_flat else self._observations(), infos

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], Flags, Flags, dict[str, Info]]:
        """A waiting seat may be left out of `actions`."""
        agents, tables = self.seat_names, self.tables
        if not self.agents:
            raise self.no_game_error()
        moves: Any = self._moves
        try:
            struct.pack_into(self._packing, moves, 0, *self._in_seat_order(actions))
        except (LookupError, TypeError, struct.error):
            moves = self._check(actions)
        if len(actions) != len(agents):
            moves = self._check(actions)
        news = tables.play(self._table, self._seats, moves)

        infos: dict[str, Info] = {agent: {} for agent in agents}
        if tables.illegal.flagged:
            for seat in np.flatnonzero(tables.illegal.flags[0]):
                infos[agents[seat]][ILLEGAL_FLAG] = True
            tables.illegal.forget()
        rewards = self._no_rewards.copy()
        terminations, truncations = self._no_flags.copy(), self._no_flags.copy()
        if news:
            rewards.update(zip(agents, tables.reward[0].tolist(), strict=True))
            tables.reward.fill(0)
            if news & DONE:
                ended = truncations if tables.truncated[0] else terminations
                ended.update(dict.fromkeys(agents, True))
                self.agents = []
        if self.render_mode == "human":
            self.render()
        seen = self._flattened(infos) if self._is_flat else self._observations()
        return seen, rewards, terminations, truncations, infos

    def _lone_action(self, actions: Mapping[str, Any]) -> tuple[Any]:
        return (actions[self.seat_names[0]],)

    def _observations(self) -> dict[str, Observation]:
        observations, masks, rows = self._scratch
        game, games = self.tables.game, self.tables.games
        if self._kind == "features":
            game.observe(games, self._table, self._seats, observations, masks)
        else:
            write_observations(
                game, self._kind, games, self._table, self._seats, observations, masks
            )
        # Copies, because the `base` of a row would hold the other seats' rows.
        return {
            agent: {"observation": observation.copy(), "action_mask": mask.copy()}
            for agent, observation, mask in rows
        }

    def _flattened(self, infos: dict[str, Info]) -> dict[str, Observation]:
        """Each seat's array alone. Its mask goes into `infos`."""
        seen = self._observations()
        for agent, arrays in seen.items():
            infos[agent]["action_mask"] = arrays["action_mask"]
        return {agent: arrays["observation"] for agent, arrays in seen.items()}

    @cached_property
    def _scratch(self) -> tuple[Floats, Masks, list[tuple[str, Floats, Masks]]]:
        observations, masks = self.tables.observe(self._table, self._seats, self._kind)
        rows = list(zip(self.seat_names, observations, masks, strict=True))
        return observations, masks, rows

    def __getstate__(self) -> dict[str, Any]:
        # A copy's rows would no longer be views of its block.
        return {name: value for name, value in vars(self).items() if name != "_scratch"}

    def _check(self, actions: Mapping[str, Any]) -> np.ndarray:
        """The slow way in, for anything but one integer per seat."""
        if not isinstance(actions, Mapping):
            raise IllegalActionError("step() takes a dict from each seat's name to its action.")
        for agent in actions:
            if agent not in self.seat_names:
                raise unknown("seat", agent, self.seat_names)
        for agent, seen in self._observations().items():
            if agent not in actions and not seen["action_mask"][WAIT]:
                raise IllegalActionError(f"{agent} has a decision to make, but got no action.")
        one = self.tables.illegal.one
        return np.array([one(actions.get(agent, WAIT)) for agent in self.seat_names], np.int64)
