"""PettingZoo's AEC API. Only seats with a decision are asked, and bids stay sealed meanwhile."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy import empty
from pettingzoo import AECEnv

from johnville.engine.errors import unknown
from johnville.engine.kernel import machine_code
from johnville.engine.seats import MAX_SEATS
from johnville.envs.api.pettingzoo_base import Info, Observation, PettingZooGame
from johnville.envs.config import Config
from johnville.envs.core.illegal import ILLEGAL_FLAG, IllegalActionError
from johnville.envs.core.loops import DONE, REFUSED

_FIRST_SEAT_OF = [(seats & -seats).bit_length() - 1 for seats in range(1 << MAX_SEATS)]
_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)
_LIKE_SEEN = empty(0, _FLOAT32), empty(0, _INT8)


class AecGame(PettingZooGame, AECEnv):  # type: ignore[misc]
    """One game in PettingZoo's AEC API. A game's `env()` makes it.

    Observation: a dict of `observation` (float32) and `action_mask` (int8), in new arrays.
        The options `observation` and `flat` give other forms.
    Actions: the number of one of `action_names`, for the seat in `agent_selection`.
    Reward: a float for each seat, as the game's `reward` option defines it.
    Ending: all seats terminate together when the game ends, or are truncated by `max_cycles`.

    It makes its own checks of order and bounds: PettingZoo's wrappers cost more than a step.
    """

    _BOUND = ("_play", "_observe", "_waiting")

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._seats = {agent: seat for seat, agent in enumerate(self.seat_names)}
        self._action_count = len(self.action_names)
        self._over = True
        self._is_plain = self._kind == "features" and not self._is_flat
        self._features = config.game.observation.size
        self._bind()

    def _bind(self) -> None:
        tables, game = self.tables, self.tables.game
        self._play = machine_code(game.play_seat, tables.games, 0, 0, tables.reward, tables.done)
        self._observe = machine_code(game.observe_seat, tables.games, 0, *_LIKE_SEEN)
        self._waiting = tables.waiting.data

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a game. Without a seed, it is the next game of the series.

        `options` may hold `sheets`, a list with a sheet for each seat.
        """
        self.tables.reset(seed, options)
        if self._play is self.tables.game.play_seat:
            self._bind()
        agents, self.agents = self.seat_names, self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, Info] = {agent: {} for agent in agents}
        self._over = self._paid = False
        self.agent_selection = agents[_FIRST_SEAT_OF[self._waiting[0]]]
        if not self._is_plain:
            self._finish_step()
        self._show_new_game()

    def observe(self, agent: str) -> Observation:
        if agent not in self._seats or not self.tables.started:
            self.tables.require_started()
            raise unknown("seat", agent, self._seats)
        if self._is_plain:
            return self.tables.observe_seat(self._seats[agent])
        observation, mask = self.tables.observe_one(0, self._seats[agent], self._kind)
        return observation if self._is_flat else {"observation": observation, "action_mask": mask}

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, Info]:
        if not self.agents:
            raise self.no_game_error()
        agent = self.agent_selection
        seen: Observation
        if observe and self._is_plain:
            features, mask = empty(self._features, _FLOAT32), empty(self._action_count, _INT8)
            write = self._observe
            write(self.tables.games, self._seats[agent], features, mask)
            seen = {"observation": features, "action_mask": mask}
        else:
            seen = self.observe(agent) if observe else None
        return (
            seen,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        self.tables.require_started()
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def step(self, action: Any) -> None:
        if self._over:
            return self._retire(action)
        agent, tables, play = self.agent_selection, self.tables, self._play
        if type(action) is not int or not 0 <= action < self._action_count:
            action = tables.illegal.one(action)
        news = play(tables.games, self._seats[agent], action, tables.reward, tables.done)
        has_chores = self._paid or self.infos[agent] or self._is_recording or self.render_mode
        if news or has_chores or not self._is_plain:
            return self._follow_up(agent, action, news)
        self._cumulative_rewards[agent] = 0.0
        self.agent_selection = self.seat_names[_FIRST_SEAT_OF[self._waiting[0]]]

    def _follow_up(self, agent: str, action: int, news: int) -> None:
        tables, seat = self.tables, self._seats[agent]
        news = tables.play_seat(seat, action) if news == REFUSED else tables.note_moves(news)
        self._cumulative_rewards[agent] = 0.0
        if tables.illegal.flagged:
            self.infos[agent] = {ILLEGAL_FLAG: True}
            tables.illegal.forget()
        elif self.infos[agent]:
            self.infos[agent] = {}
        if news or self._paid:
            self._pay(news)
        waiting = 1 if self._over else self._waiting[0]
        self.agent_selection = self.seat_names[_FIRST_SEAT_OF[waiting]]
        if not self._is_plain:
            self._finish_step()
        if self.render_mode == "human":
            self.render()

    def _finish_step(self) -> None:
        if behind := self.tables.behind.item(0):
            self.agent_selection = self.seat_names[_FIRST_SEAT_OF[behind]]
        if self._is_flat:
            for agent, seat in self._seats.items():
                mask = self.tables.observe_seat(seat)["action_mask"]
                self.infos[agent] = {**self.infos[agent], "action_mask": mask}

    def _pay(self, news: int) -> None:
        tables, agents = self.tables, self.seat_names
        self.rewards = dict(zip(agents, tables.reward[0].tolist(), strict=True))
        self._paid = bool(news)
        self._accumulate_rewards()
        tables.reward.fill(0)
        if news & DONE:
            self._over = True
            ended = self.truncations if tables.truncated[0] else self.terminations
            ended.update(dict.fromkeys(agents, True))

    def _retire(self, action: Any) -> None:
        if not self.agents:
            raise self.no_game_error()
        if action is not None:
            raise IllegalActionError("the game is over, so each seat's last action must be None.")
        # All seats finish together, so this does the work of PettingZoo's `_was_dead_step`.
        agent = self.agent_selection
        self.agents.remove(agent)
        del self.terminations[agent], self.truncations[agent]
        del self.infos[agent], self._cumulative_rewards[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0] if self.agents else agent
