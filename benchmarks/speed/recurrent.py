"""A user's recurrent agent in the arena, and the same network run bare."""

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
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.game import find_game

HIDDEN, BARE_ROWS = 128, 512
SKIPPED_DEALS = 1024
"""A match begins with smaller blocks. From this deal on, they have their full size."""

_NAME = "recurrent"


class Gru:
    """One layer that reads the history, a GRU, and one that scores the actions. All in NumPy."""

    observes = "history"
    initial_memory = np.zeros(HIDDEN, np.float32)

    def __init__(self, game: str) -> None:
        spec, self._dice = find_game(game), np.random.default_rng(0)
        gates = (HIDDEN, 3 * HIDDEN)
        shapes = (spec.history.size, HIDDEN), gates, gates, (HIDDEN, len(spec.actions.names))
        self._weights = [self._dice.standard_normal(x, np.float32) / 32 for x in shapes]

    def step(self, observation: Any, action_mask: Masks, memory: Floats) -> tuple[Ints, Floats]:
        reading, from_input, from_memory, scoring = self._weights
        new = np.maximum(observation.astype(np.float32) @ reading, 0) @ from_input
        old = memory @ from_memory
        gates = 0.5 + 0.5 * np.tanh(new[:, HIDDEN:] + old[:, HIDDEN:])
        candidate = np.tanh(new[:, :HIDDEN] + gates[:, :HIDDEN] * old[:, :HIDDEN])
        memory = candidate + gates[:, HIDDEN:] * (memory - candidate)
        totals = (np.exp(memory @ scoring) * action_mask).cumsum(axis=1)
        tickets = self._dice.random((len(totals), 1)) * totals[:, -1:]
        return (totals > tickets).argmax(axis=1), memory


def arena_and_bare(case: Case, seconds: float) -> list[float]:
    """The arena's time holds that of the games, of `heuristic`, and of the agent's own process."""
    network = Gru(case.game)
    config = case.config.changed({"on_illegal": "raise"})
    plan = plan_match(config, {_NAME: network, "heuristic": "heuristic"}, case.seed, Limits())
    with closing(_CountingPool(plan)) as pool:
        return rates_of([_arena(plan, pool), _bare(network, case)], seconds, _time_with_children)


def _arena(plan: Plan, pool: "_CountingPool") -> Driver:
    pieces = plan.pieces(SKIPPED_DEALS, 0, ())

    def play_block() -> int:
        before = pool.decisions
        for piece in islice(pieces, plan.games_per_deal(())):
            played = plan.play(piece, pool)
            assert isinstance(played, Scored), played
        return pool.decisions - before

    return play_block


def _bare(network: Gru, case: Case) -> Driver:
    batch = case.make("batch_env", tables=BARE_ROWS, observation=network.observes)
    turn = batch.reset(case.seed)
    rows = [x.take(range(BARE_ROWS), axis=0, mode="wrap") for x in turn[:2]]
    memory = np.tile(network.initial_memory, (BARE_ROWS, 1))

    def step() -> int:
        nonlocal memory
        _, memory = network.step(rows[0], rows[1], memory)
        return BARE_ROWS

    return step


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
