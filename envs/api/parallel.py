"""PettingZoo's Parallel API. A seat with nothing to decide has one legal action, `wait`."""

import struct
from collections.abc import Callable, Mapping
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
from pettingzoo import ParallelEnv

from johnville.engine.errors import unknown
from johnville.engine.kernel import machine_code
from johnville.envs.api.pettingzoo_base import Info, Observation, PettingZooGame
from johnville.envs.config import Config
from johnville.envs.core.illegal import ILLEGAL_FLAG, IllegalActionError
from johnville.envs.core.layout import WAIT
from johnville.envs.core.loops import DONE, REFUSED
from johnville.envs.core.observing import write_observations

Flags = dict[str, bool]
Step = tuple[dict[str, Observation], dict[str, float], Flags, Flags, dict[str, Info]]


class ParallelGame(PettingZooGame, ParallelEnv):  # type: ignore[misc]
    """One game in PettingZoo's Parallel API. A game's `parallel_env()` makes it.

    Observation: a dict of `observation` (float32) and `action_mask` (int8), in new arrays.
        The options `observation` and `flat` give other forms.
    Actions: a dict from each seat's name to the number of one of `action_names`.
    Reward: a float for each seat, as the game's `reward` option defines it.
    Ending: all seats terminate together when the game ends, or are truncated by `max_cycles`.
    """

    _BOUND = ("_play", "_observe", "_pack", "_packed", "_observations", "_masks", "_rows")

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        players = len(self.seat_names)
        self._table = np.zeros(players, np.int64)
        self._seats = np.arange(players, dtype=np.int64)
        self._in_seat_order = itemgetter(*self.seat_names) if players > 1 else self._lone_action
        self._moves = np.zeros(players, np.int64)
        self._no_rewards = dict.fromkeys(self.seat_names, 0.0)
        self._no_flags = dict.fromkeys(self.seat_names, False)
        self._bind()

    def _bind(self) -> None:
        tables, game, layout, players = self.tables, self.tables.game, self.layout, len(self._seats)
        # Packing checks and converts the actions faster than NumPy does.
        self._pack, self._packed = struct.Struct(f"{players}q").pack, self._moves.data.cast("B")
        self._observations = np.empty((players, layout.size), layout.dtype)
        self._masks = np.empty((players, len(self.action_names)), np.int8)
        self._rows = list(zip(self.seat_names, self._observations, self._masks, strict=True))
        rows = tables.games, self._table, self._seats
        self._play = machine_code(game.play, *rows, self._moves, tables.reward, tables.done)
        self._observe: Callable[..., None] = partial(write_observations, game, self._kind)
        if self._kind == "features":
            self._observe = machine_code(game.observe, *rows, self._observations, self._masks)

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Start a game. Without a seed, it is the next game of the series.

        `options` may hold `sheets`, a list with a sheet for each seat.
        """
        self.tables.reset(seed, options)
        if self._play is self.tables.game.play:
            self._bind()
        self.agents = self.possible_agents.copy()
        self._show_new_game()
        return self._look()

    def step(self, actions: Mapping[str, Any]) -> Step:
        """A waiting seat may be left out of `actions`."""
        if not self.agents:
            raise self.no_game_error()
        tables, play, pack, in_order = self.tables, self._play, self._pack, self._in_seat_order
        try:
            self._packed[:] = pack(*in_order(actions))
        except (LookupError, TypeError, struct.error):
            self._moves[:] = self._check(actions)
        if len(actions) != len(self.seat_names):
            self._moves[:] = self._check(actions)
        news = play(tables.games, self._table, self._seats, self._moves, tables.reward, tables.done)
        if news or self._is_recording or self.render_mode:
            return self._follow_up(news)
        seen, infos = self._look()
        return seen, self._no_rewards.copy(), self._no_flags.copy(), self._no_flags.copy(), infos

    def _follow_up(self, news: int) -> Step:
        agents, tables = self.seat_names, self.tables
        if news == REFUSED:
            news = tables.play(self._table, self._seats, self._moves)
        else:
            news = tables.note_moves(news)
        seen, infos = self._look()
        if tables.illegal.flagged:
            for seat in np.flatnonzero(tables.illegal.flags[0]):
                infos[agents[seat]] = {ILLEGAL_FLAG: True, **infos[agents[seat]]}
            tables.illegal.forget()
        rewards = self._no_rewards.copy()
        terminations, truncations = self._no_flags.copy(), self._no_flags.copy()
        if news:
            rewards.update(zip(agents, tables.reward.tolist()[0], strict=True))
            tables.reward.fill(0)
            if news & DONE:
                ended = truncations if tables.truncated[0] else terminations
                ended.update(dict.fromkeys(agents, True))
                self.agents = []
        if self.render_mode == "human":
            self.render()
        return seen, rewards, terminations, truncations, infos

    def _lone_action(self, actions: Mapping[str, Any]) -> tuple[Any]:
        return (actions[self.seat_names[0]],)

    def _look(self) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Each seat's observation and info, in copies: a row's `base` would hold the others'."""
        write = self._observe
        write(self.tables.games, self._table, self._seats, self._observations, self._masks)
        seen: dict[str, Observation] = {}
        infos: dict[str, Info] = {}
        if self._is_flat:
            for agent, observation, mask in self._rows:
                seen[agent], infos[agent] = observation.copy(), {"action_mask": mask.copy()}
        else:
            for agent, observation, mask in self._rows:
                seen[agent] = {"observation": observation.copy(), "action_mask": mask.copy()}
                infos[agent] = {}
        return seen, infos

    def _check(self, actions: Mapping[str, Any]) -> np.ndarray:
        """The slow way in, for anything but one integer per seat."""
        if not isinstance(actions, Mapping):
            raise IllegalActionError("step() takes a dict from each seat's name to its action.")
        for agent in actions:
            if agent not in self.seat_names:
                raise unknown("seat", agent, self.seat_names)
        _, masks = self.tables.observe(self._table, self._seats)
        for agent, mask in zip(self.seat_names, masks, strict=True):
            if agent not in actions and not mask[WAIT]:
                raise IllegalActionError(f"{agent} has a decision to make, but got no action.")
        one = self.tables.illegal.one
        return np.array([one(actions.get(agent, WAIT)) for agent in self.seat_names], np.int64)
