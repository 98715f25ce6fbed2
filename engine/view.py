"""What a seat knows, in readable form. Each game adds its own fields."""

from dataclasses import dataclass

from johnville.engine.events import Event
from johnville.engine.options import Options
from johnville.engine.schema import Schema


@dataclass(frozen=True)
class SeatView:
    seat: int | None
    """None for a spectator."""

    options: Options
    scenario: Schema
    events: list[Event]
    """The events that this seat saw. Empty unless the game is being recorded."""


@dataclass(frozen=True)
class Board:
    """A view laid out for the eye: a heading, and small tables whose first row names columns."""

    title: str
    status: str
    tables: list[list[list[str]]]
    active_row: int | None
    """The seat in play, which is that row of the first table, not counting its heading."""
