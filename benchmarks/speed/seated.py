"""Whole games with one agent in every seat, as agents with memory need. The unit is a decision."""

from functools import partial

import numpy as np

from benchmarks.speed.drivers import Case, Driver, Probe
from johnville import agents
from johnville.agents.lineup import Lineup
from johnville.agents.readable import Wrapper, decide
from johnville.engine.structs import Ints
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer, Decisions
from johnville.envs.core.layout import WAIT

_AGENTS = {
    "heuristic": None,
    "champion": None,
    "stranger:7": "john",
    "strangers:0-999": "john",
    "signaller": "internville",
    "adaptive": None,
}


class _Counted(Wrapper):
    decisions = 0

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        self.decisions += len(rows.table) - int(np.count_nonzero(rows.action_mask[:, WAIT]))
        return decide(self.inner, tables, rows)


def _seated(name: str, case: Case) -> Driver:
    tables = BatchedState(case.config, case.tables, skips_forced=True)
    agent = _Counted(agents.load(name, case.game, case.seed))
    lineup = Lineup(DecisionBuffer(tables), [agent] * tables.players)
    tables.reset(case.seed)

    def drive() -> int:
        agent.decisions = 0
        tables.reset(None)
        lineup.play()
        return agent.decisions

    return drive


PROBES: dict[str, Probe] = {f"{name}, seated": partial(_seated, name) for name in _AGENTS}
ONLY_IN = {f"{name}, seated": game for name, game in _AGENTS.items() if game}
