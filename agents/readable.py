"""Agents that read a `SeatView` and answer with an action's name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import starmap
from typing import Any, Protocol, runtime_checkable

import numpy as np

from johnville.agents.base import Agent
from johnville.agents.questions import Asking, Questions
from johnville.engine.errors import JohnvilleError, shown
from johnville.engine.structs import Floats, Ints, Masks
from johnville.engine.view import SeatView, Seen
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.core.illegal import IllegalActionError
from johnville.envs.game import ObservationKind


@runtime_checkable
class Reader(Protocol):
    """Anything with `choose`. If it also has `reseed(seed)`, seeded games with it repeat."""

    def choose(self, view: Any, legal: list[str], /) -> str:
        """One of the names in `legal`, which has the most passive action first."""


class TableAgent(ABC):
    """An agent that the playing loop shows the tables to. Users' code never is one."""

    reads_views: bool
    has_memory = False
    observes: ObservationKind = "features"

    @abstractmethod
    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints: ...

    def act(self, observation: Floats, action_mask: Masks) -> Ints:
        raise JohnvilleError(
            "this agent reads views, which arrays cannot give. Seat it with `arena`, `watch` or "
            "`opponents=`, or call choose(env.unwrapped.view(seat), legal)."
        )


class ViewAgent(TableAgent):
    """Asks a `Reader` about one decision at a time."""

    reads_views = True

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.choose = reader.choose

    def reseed(self, seed: int) -> None:
        if hasattr(self.reader, "reseed"):
            self.reader.reseed(seed)

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        asked = Questions.of(tables, rows)

        def fetch(wanted: list[int]) -> list[Seen]:
            return [tables.seen_by(asked.tables[row], asked.seats[row]) for row in wanted]

        with closing(Asking(asked, tables.config, fetch)) as asking:
            return numbered(tables, list(starmap(partial(answer_of, self.choose), asking)))


def answer_of(choose: Callable[[Any, list[str]], str], view: SeatView, legal: Sequence[str]) -> str:
    """Checked, and so `choose` gets a list of its own."""
    answer = choose(view, list(legal))
    if not isinstance(answer, str) or answer not in legal:
        raise IllegalActionError(
            f"{shown(answer)} is not among the legal actions: {', '.join(legal)}."
        )
    return str(answer)


def questions(tables: BatchedState, rows: Decisions) -> Iterator[tuple[SeatView, list[str]]]:
    """Each row's view, and the names of its legal actions."""
    for table, seat, mask in zip(rows.table, rows.seat, rows.action_mask, strict=True):
        yield tables.view(table, seat), legal_names(tables, mask)


def legal_names(tables: BatchedState, mask: Masks) -> list[str]:
    return tables.game.actions.legal(mask)


def numbered(tables: BatchedState, answers: Iterable[str]) -> Ints:
    numbers = {name: number for number, name in enumerate(tables.game.actions.names)}
    return np.fromiter(map(numbers.__getitem__, answers), np.int64)


class Wrapper(TableAgent):
    """Base of agents that watch, guard or overrule another."""

    def __init__(self, inner: Agent) -> None:
        self.inner = inner
        self.reads_views = reads_views([inner])
        self.has_memory, self.observes = has_memory(inner), observed_by(inner)

    def reseed(self, seed: int) -> None:
        if hasattr(self.inner, "reseed"):
            self.inner.reseed(seed)


def has_memory(agent: Agent) -> bool:
    return isinstance(agent, TableAgent) and agent.has_memory


def observed_by(agent: object) -> ObservationKind:
    """The kind of observation that its rows must hold."""
    return getattr(agent, "observes", "features")


def needs_past(agent: Agent) -> bool:
    """If so, it cannot be asked about a position on its own."""
    return has_memory(agent) or observed_by(agent) != "features"


def with_features(agent: Agent, tables: BatchedState, rows: Decisions) -> Decisions:
    """The rows that `agent` is asked, for an onlooker that reads features."""
    if observed_by(agent) == "features":
        return rows
    return rows._replace(observation=tables.observe(rows.table, rows.seat)[0])


def reads_views(agents: Sequence[Agent]) -> bool:
    """If so, the tables must record, or the views would hold no events."""
    return any(isinstance(agent, TableAgent) and agent.reads_views for agent in agents)


def decide(agent: Agent, tables: BatchedState, rows: Decisions) -> Ints:
    """An agent's answers to pending decisions, whichever way it reads them."""
    if isinstance(agent, TableAgent):
        return agent.act_at(tables, rows)
    return agent.act(rows.observation, rows.action_mask)
