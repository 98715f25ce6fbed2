"""The tables that a network trains at: their options, and who else sits at them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.agents.base import Agent, reseed_all
from johnville.agents.catalogue import load
from johnville.agents.readable import decide, observed_by, reads_views
from johnville.agents.recipe import Recipe
from johnville.engine.structs import Ints
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer, Decisions

_SAMPLED_TABLES = 256


class OpponentMix:
    """The learner takes every seat, except at the tables that the recipe gives to opponents."""

    def __init__(
        self, config: Config, recipe: Recipe, seed: int, loaded: Mapping[str, Agent] | None = None
    ) -> None:
        """`loaded` has the recipe's opponents, if the caller has made them already."""
        self._observes = recipe.observation
        self._config = Config.mixed([config.changed(x) for x in recipe.variety] or [config])
        self._random = np.random.default_rng(seed)
        self.tables = BatchedState(self._config, recipe.tables, skips_forced=True)
        self._players = self.tables.cores["players"].astype(np.int64)
        self._buffer = DecisionBuffer(self.tables)
        self._learner_seats = (1 << self._players) - 1
        self._opponent_seats: dict[str, Ints] = {}
        self._seat_opponents(recipe)
        self._opponents = loaded or {
            name: load(name, config.game.name) for name in recipe.opponents
        }
        reseed_all(list(self._opponents.values()), seed)
        readers = [name for name, x in self._opponents.items() if observed_by(x) != "features"]
        learners = self._learner_seats * (self._observes != "features")
        self.tables.keep_history(learners + sum(self._opponent_seats[name] for name in readers))
        self.tables.reset(seed)

    def _seat_opponents(self, recipe: Recipe) -> None:
        free = self._random.permutation(self.tables.count).tolist()
        for name, share in recipe.opponents.items():
            seats = self._opponent_seats[name] = np.zeros(self.tables.count, np.int64)
            count = round(share * self.tables.count)
            for table in free[:count]:
                players = self._players[table]
                learners = 1 if recipe.alone else self._random.integers(1, max(players, 2))
                seats[table] = (1 << self._random.permutation(players)[learners:]).sum()
            self._learner_seats &= ~seats
            del free[:count]

    def typical_observations(self, seed: int) -> NDArray[Any]:
        """A sample of what the learner would see in whole games of `heuristic` at these tables."""
        tables = BatchedState(self._config, _SAMPLED_TABLES, skips_forced=True)
        buffer, bot = DecisionBuffer(tables), load("heuristic", tables.config.game.name, seed)
        tables.keep_history(buffer.everyone * (self._observes != "features"))
        tables.reset(seed)
        seen = []
        while len((rows := buffer.ask(buffer.everyone)).table):
            is_kept = self._random.random(len(rows.table)) < 0.25
            seen.append(tables.observe(rows.table[is_kept], rows.seat[is_kept], self._observes)[0])
            buffer.answer(bot.act(rows.observation, rows.action_mask))
        return np.concatenate(seen)

    def ask(self) -> Decisions:
        """Let each opponent move once. Returns the learner's decisions, which may be none."""
        for name, seats in self._opponent_seats.items():
            opponent = self._opponents[name]
            rows = self._buffer.ask(seats, None, observed_by(opponent))
            if len(rows.table):
                self._buffer.answer(self._actions_of(opponent, rows))
        return self._buffer.ask(self._learner_seats, None, self._observes)

    def _actions_of(self, opponent: Agent, rows: Decisions) -> Ints:
        """Where the tables keep no events, `search` plays as its base, and a reader refuses."""
        if reads_views([opponent]) and not self.tables.config.recording:
            return opponent.act(rows.observation, rows.action_mask)
        return decide(opponent, self.tables, rows)

    def answer(self, actions: Ints) -> None:
        self._buffer.answer(actions)

    def deal_again(self) -> None:
        """Call once the rewards and endings have been read."""
        tables = self.tables
        tables.deal(tables.done)
        tables.done.fill(False)
        tables.reward.fill(0)
