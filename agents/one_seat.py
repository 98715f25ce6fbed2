"""One seat at each of many tables, with agents in the rest: the core of the one-seat envs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete

from johnville.agents.base import Agent, reseed_all
from johnville.agents.catalogue import adopt, load
from johnville.agents.lineup import Lineup, fit_for
from johnville.agents.readable import Reader
from johnville.engine.errors import JohnvilleError, whole_number
from johnville.engine.structs import Flags, Floats, Masks, Rewards
from johnville.envs.config import Config
from johnville.envs.desk import Desk
from johnville.envs.tables import Tables

Opponent = Agent | Reader | str | Path
Opponents = Opponent | Sequence[Opponent]


class OneSeat:
    """The learner is asked only when it has a real decision, and paid only its own reward."""

    def __init__(self, config: Config, count: int, opponents: Opponents, seat: int) -> None:
        rivals = _opponents(config, opponents)
        self.tables = Tables(fit_for(config, rivals), count, skips_forced=True)
        self.seat = whole_number("seat", seat, 0, config.options.players - 1)
        self.observation_space = config.game.observation.space()
        self.action_space: Discrete[np.int64] = Discrete(len(config.game.actions.names))
        seated: list[Agent | None] = [*rivals]
        seated.insert(self.seat, None)
        self._lineup = Lineup(Desk(self.tables), seated)
        self._every_table = np.arange(count, dtype=np.int64)
        self._seats = np.full(count, self.seat, np.int64)

    def reset(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        self.tables.reset(seed, options)
        if seed is not None:
            reseed_all(self._lineup.agents, seed)
        self._lineup.play()
        self.restart_finished()

    def play(self, actions: Any) -> tuple[Rewards, Flags, Flags, Flags]:
        """Move at each live table. Returns reward, terminated, truncated and illegal."""
        tables = self.tables
        tables.require_started()
        checked = tables.illegal.many(actions, tables.count)
        tables.illegal.forget()
        live = (~tables.done).nonzero()[0]
        tables.play(live, self._seats[: len(live)], checked[live])
        self._lineup.play()
        reward = tables.reward[:, self.seat].copy()
        tables.reward.fill(0)
        truncated = tables.truncated.copy()
        illegal = tables.illegal.flags[:, self.seat].copy()
        return reward, tables.done & ~truncated, truncated, illegal

    def restart_finished(self, among: Flags | bool = True) -> None:
        """Begin new games. One that ends before the learner has a say is dealt again."""
        tables = self.tables
        while (finished := tables.done & among).any():
            tables.done[finished] = False
            tables.reward[finished] = 0
            tables.deal(finished)
            self._lineup.play()

    def observe(self) -> tuple[Floats, Masks]:
        self.tables.require_started()
        return self.tables.observe(self._every_table, self._seats)


def _opponents(config: Config, opponents: Opponents) -> list[Agent]:
    seats = config.options.players - 1
    is_one = isinstance(opponents, str | Path | Agent | Reader) or callable(opponents)
    listed = [opponents] * seats if is_one else opponents
    if not isinstance(listed, Sequence) or len(listed) != seats:
        raise JohnvilleError(f"opponents should be one agent, or a list of {seats}.")
    if any(isinstance(each, type) for each in listed):
        raise JohnvilleError("an opponent should be an agent, not its class: call the class first.")
    made: dict[object, Agent] = {}
    for each in listed:
        if _identity(each) not in made:
            made[_identity(each)] = _opponent(each, config.game.name)
    return [made[_identity(each)] for each in listed]


def _opponent(given: Any, game: str) -> Agent:
    is_player = isinstance(given, Agent | Reader) or callable(given)
    return adopt(given, "an opponent") if is_player else load(given, game)


def _identity(opponent: object) -> object:
    return opponent if isinstance(opponent, str | Path) else id(opponent)
