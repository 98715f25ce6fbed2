"""Pinning a fault on the entrant that made it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from johnville.agents.base import Agent, ShippedAgent
from johnville.agents.process.faults import describe
from johnville.agents.readable import Wrapper, decide
from johnville.arena.text import printable
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Ints
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions

_LONGEST_REASON = 500


@dataclass(frozen=True)
class Failure:
    agent: str
    reason: str

    def __str__(self) -> str:
        return f"{self.agent} {self.reason}"


class EntrantError(JohnvilleError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


@contextmanager
def blaming(name: str, kinds: type[Exception] = Exception) -> Iterator[None]:
    try:
        yield
    except kinds as error:
        raise EntrantError(Failure(name, printable(describe(error)[:_LONGEST_REASON]))) from None


class Guard(Wrapper):
    """Turns whatever goes wrong with `inner` into an `EntrantError`."""

    def __init__(self, name: str, inner: Agent) -> None:
        super().__init__(inner)
        self._name = name
        self._always_legal = isinstance(inner, ShippedAgent)

    def reseed(self, seed: int) -> None:
        with blaming(self._name):
            super().reseed(seed)

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        with blaming(self._name):
            answer = decide(self.inner, tables, rows)
            return answer if self._always_legal else _checked(answer, tables, rows)


def _checked(answer: object, tables: BatchedState, rows: Decisions) -> Ints:
    actions, masks = tables.illegal.many(answer, len(rows.table)), rows.action_mask
    in_space = actions.min() >= 0 and actions.max() < masks.shape[1]
    if in_space and masks[np.arange(len(actions)), actions].all():
        return actions
    # The arena's tables are set to raise, which this does with the reason.
    return tables.illegal.mend(rows.table, rows.seat, actions, masks)
