"""What a seat knows, in readable form. Each game adds its own fields."""

from dataclasses import dataclass

from johnville.engine.events import Event
from johnville.engine.options import BaseScenario, Options


@dataclass(frozen=True)
class SeatView:
    seat: int | None
    """None for a spectator."""

    options: Options
    scenario: BaseScenario
    events: list[Event]
    """The events that this seat saw. Empty unless the game is being recorded."""

    phase: str
    active: int | None
    sealed: int | None
    """The seat's own answer in a round that others have yet to finish."""


def unless(absent: int, value: int) -> int | None:
    """A field of a record as a plain number, or None where it holds its mark for nothing."""
    return None if value == absent else int(value)


@dataclass(frozen=True)
class Board:
    """A view laid out for the eye: a heading, and small tables whose first row names columns."""

    title: str
    status: str
    tables: list[list[list[str]]]
    active_row: int | None
    """The seat in play, which is that row of the first table, not counting its heading."""
