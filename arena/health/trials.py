"""Playing one block of deals several ways: as the agent would, and with a habit forced on it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from johnville.agents.base import Agent, reseed_all
from johnville.agents.lineup import Lineup, fit_for
from johnville.agents.readable import Wrapper, decide
from johnville.arena.health.event_collector import CollectingState
from johnville.engine.structs import Ints, Masks, Rewards
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer, Decisions


class Habit(Wrapper):
    """Plays as `inner` does, except that `rule` answers wherever the action `cue` is legal."""

    def __init__(self, inner: Agent, cue: int, rule: Callable[[Masks], Ints | int]) -> None:
        super().__init__(inner)
        self._cue, self._rule = cue, rule

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        masks = rows.action_mask
        return np.where(masks[:, self._cue], self._rule(masks), decide(self.inner, tables, rows))


@dataclass(frozen=True)
class Trials:
    config: Config
    agent: Agent
    games: int
    seed: int

    def self_play(self, two_row_kinds: Collection[int]) -> CollectingState:
        tables = CollectingState(fit_for(self.config, [self.agent]), self.games, two_row_kinds)
        self._play(tables, [self.agent] * tables.players, None)
        return tables

    def payoffs(
        self, seated: Sequence[Agent], after_deal: Callable[[BatchedState], None] | None = None
    ) -> Rewards:
        tables = BatchedState(fit_for(self.config, seated), self.games, skips_forced=True)
        self._play(tables, seated, after_deal)
        return tables.reward

    def _play(
        self,
        tables: BatchedState,
        seated: Sequence[Agent],
        after_deal: Callable[[BatchedState], None] | None,
    ) -> None:
        lineup = Lineup(DecisionBuffer(tables), seated)
        reseed_all(lineup.agents, self.seed)
        tables.reset(self.seed)
        if after_deal:
            after_deal(tables)
        lineup.play()
