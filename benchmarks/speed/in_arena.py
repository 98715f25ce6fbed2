"""A user's agent in the arena, in a process of its own, against `heuristic`."""

import time
from contextlib import closing
from itertools import islice
from typing import Any

import numpy as np
import psutil

from benchmarks.speed.drivers import Case, Driver
from benchmarks.speed.timing import rates_of
from johnville.agents.readable import Wrapper, decide
from johnville.arena.match import plan_match
from johnville.arena.run.entrants import AgentPool
from johnville.arena.run.plan import Limits, Plan, Scored
from johnville.engine.structs import Ints
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions

SKIPPED_DEALS = 1024
"""A match begins with smaller blocks. From this deal on, they have their full size."""

_NAME = "timed"


def rates_beside(agent: Any, peer: Driver, case: Case, seconds: float) -> list[float]:
    """The arena's time holds that of the games, of `heuristic`, and of the agent's own process."""
    config = case.config.changed({"on_illegal": "raise"})
    plan = plan_match(config, {_NAME: agent, "heuristic": "heuristic"}, case.seed, Limits())
    with closing(_CountingPool(plan)) as pool:
        return rates_of([_arena(plan, pool), peer], seconds, _time_with_children)


def _arena(plan: Plan, pool: "_CountingPool") -> Driver:
    pieces = plan.pieces(SKIPPED_DEALS, 0, ())

    def play_block() -> int:
        before = pool.decisions
        for piece in islice(pieces, plan.games_per_deal(())):
            played = plan.play(piece, pool)
            assert isinstance(played, Scored), played
        return pool.decisions - before

    return play_block


class _CountingPool(AgentPool):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.game, plan.entrants, plan.limits.timeout)
        self.decisions = 0

    def agent(self, name: str) -> Any:
        return _Counted(super().agent(name), self) if name == _NAME else super().agent(name)


class _Counted(Wrapper):
    def __init__(self, inner: Any, pool: _CountingPool) -> None:
        super().__init__(inner)
        self._pool = pool

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        self._pool.decisions += int((np.count_nonzero(rows.action_mask, axis=1) > 1).sum())
        return decide(self.inner, tables, rows)


def _time_with_children() -> float:
    children = (child.cpu_times() for child in psutil.Process().children())
    return time.process_time() + sum(each.user + each.system for each in children)
