"""One seat at each of many tables, with agents in the rest: the core of the one-seat envs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete

from johnville.agents.base import Agent, reseed_all
from johnville.agents.catalogue import AnyPlayer, adopt, load
from johnville.agents.lineup import Lineup, fit_for
from johnville.engine.errors import JohnvilleError, whole_number
from johnville.engine.seeds import seed_or_new
from johnville.engine.structs import Flags, Floats, Ints, Masks, Rewards
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.core.decision_buffer import DecisionBuffer
from johnville.envs.core.reset_options import Seeds, seed_of_each

Opponent = AnyPlayer | str | Path
Opponents = Opponent | Sequence[Opponent]

_MOST_GAMES_WITHOUT_A_SAY = 1000


class OneSeat(OwnsArrays):
    """The learner is asked only when it has a real decision, and paid only its own reward."""

    def __init__(
        self,
        config: Config,
        count: int,
        opponents: Opponents,
        seat: int,
        *,
        keeps_moves: bool = False,
    ) -> None:
        rivals = _opponents(config, opponents)
        self.tables = BatchedState(
            fit_for(config, rivals), count, skips_forced=True, keeps_moves=keeps_moves
        )
        self.seat = whole_number("seat", seat, 0, config.options.players - 1)
        self._kind = config.adapter.observation
        self.observation_space = config.game.layout(self._kind).space()
        self.action_space: Discrete[np.int64] = Discrete(len(config.game.actions.names))
        seated: list[Agent | None] = [*rivals]
        seated.insert(self.seat, None)
        self._lineup = Lineup(DecisionBuffer(self.tables), seated)
        self._every_table = np.arange(count, dtype=np.int64)
        self._seats = np.full(count, self.seat, np.int64)

    def reset(self, seed: Seeds, options: Mapping[str, Any] | None) -> int | None:
        """Returns the one seed that the opponents' dice now follow from, if any was given."""
        was_copied = self.tables.is_new_copy
        self.tables.reset_many(seed, options)
        shared = _one_seed(seed, self.tables.count)
        if shared is not None or was_copied:
            reseed_all(self._lineup.agents, seed_or_new(shared, bits=64))
        self._lineup.play()
        self.restart_finished()
        return shared

    def play_lone(self, action: Any) -> tuple[float, bool, bool, bool]:
        """`play` at the only table, which is live. Plain numbers cost less than arrays of one."""
        tables = self.tables
        tables.require_started()
        checked = tables.illegal.one(action)
        tables.illegal.forget()
        tables.play(self._every_table, self._seats, np.array([checked], np.int64))
        self._lineup.play()
        reward, truncated = tables.reward.item(0, self.seat), tables.truncated.item(0)
        tables.reward.fill(0)
        illegal = tables.illegal.flags.item(0, self.seat)
        return reward, tables.done.item(0) and not truncated, truncated, illegal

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
        tables, in_vain = self.tables, 0
        finished = tables.done & among
        while dealt := int(np.count_nonzero(finished)):
            if in_vain >= _MOST_GAMES_WITHOUT_A_SAY:
                raise self._no_say_error()
            tables.done[finished] = False
            tables.reward[finished] = 0
            tables.deal(finished)
            self._lineup.play()
            finished &= tables.done
            in_vain = in_vain + dealt if np.count_nonzero(finished) == dealt else 0

    def _no_say_error(self) -> JohnvilleError:
        limit = self.tables.config.adapter.max_cycles
        advice = f"Raise max_cycles from {limit}, or take" if limit else "Take"
        return JohnvilleError(
            f"seat {self.seat} had no decision to make in {_MOST_GAMES_WITHOUT_A_SAY:,} games in "
            f"a row. {advice} another seat."
        )

    def observe(self, among: Ints | None = None) -> tuple[Floats, Masks]:
        self.tables.require_started()
        if among is None:
            return self.tables.observe(self._every_table, self._seats, self._kind)
        return self.tables.observe(among, self._seats[: len(among)], self._kind)


def _one_seed(seed: Any, tables: int) -> int | None:
    """Opponents play at all tables with one set of dice, so a list of seeds is mixed into one."""
    given = [each for each in seed_of_each(seed, tables) or [seed] if each is not None]
    if len(given) <= 1:
        return int(given[0]) if given else None
    return int(np.random.SeedSequence(given).generate_state(1, np.uint64)[0])


def _opponents(config: Config, opponents: Opponents) -> list[Agent]:
    seats = config.options.players - 1
    is_one = isinstance(opponents, Opponent) or callable(opponents)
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
    is_player = isinstance(given, AnyPlayer) or callable(given)
    return adopt(given, "an opponent") if is_player else load(given, game)


def _identity(opponent: object) -> object:
    return opponent if isinstance(opponent, str | Path) else id(opponent)
