"""One game that is played a move at a time from Python, with a log of its moves."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.engine.core import OVER
from johnville.engine.errors import require
from johnville.engine.events import Event
from johnville.engine.moves import Answer, Move
from johnville.engine.seats import members_of
from johnville.engine.structs import struct_at
from johnville.engine.view import SeatView

STALE = "the game has moved on since then. Nothing was changed."


@dataclass(frozen=True)
class Situation:
    """What a game was waiting for. A move means the same again only in the same situation."""

    phase: int
    active: int
    die: tuple[str, int | None] | None = None
    """If one was due: what for, and whose."""


@dataclass(frozen=True)
class Entry:
    number: int
    """It stays the same when the log is mended. A die that the game drew shares its move's."""

    move: Move | None
    """None for the deal, which opens the log."""

    situation: Situation
    events: list[Event]
    notes: Any = None
    """What a human GM had in mind before the move."""

    dice: int | None = None
    """Under a simulated GM, where the stream of dice stood before the move, if it drew any."""


class Session(ABC):
    def __init__(self, states: NDArray[np.void], options: Any, scenario: Any) -> None:
        self.states, self.options, self.scenario = states, options, scenario
        self.state = struct_at(states)
        self._now, self._public = self.state.core.now, self.state.public
        self.events: list[Event] = []
        self.log: list[Entry] = []

    @abstractmethod
    def apply(self, move: Move, *, is_stored: bool = False) -> None:
        """Refuse with nothing changed, or else play on to the next decision.

        A stored move was accepted once, so it is not held to any check that came later.
        """

    @abstractmethod
    def view(self, seat: int | None) -> SeatView: ...

    @abstractmethod
    def told(self, since: int) -> list[list[int]]:
        """The events from that position of the log on, as rows of the tape, with all secrets."""

    def renumber_sheet(self, states: NDArray[np.void], seat: int) -> None:  # noqa: B027
        """In copies of the state, give a seat's own words the numbers that `told` gives them."""

    def events_since(self, position: int) -> list[Event]:
        return [event for entry in self.log[position:] for event in entry.events]

    @property
    def phase(self) -> int:
        return int(self._now.phase)

    @property
    def active(self) -> int:
        return int(self._public.active)

    @property
    def is_over(self) -> bool:
        return self.phase == OVER

    @property
    def waiting(self) -> list[int]:
        return members_of(self._now.waiting)

    def offered(self, seat: int) -> list[int]:
        return members_of(self._now.offered[seat])

    def events_of(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["event"] == kind]

    def _require_offered(self, answer: Answer) -> None:
        require(answer.seat in self.waiting, STALE)
        require(answer.text is None, "pick one of the choices.")
        require(answer.choice in self.offered(answer.seat), "that is not one of the choices.")
