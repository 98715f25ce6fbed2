"""The GM's rulings, besides those that both games have."""

from typing import Annotated

from pydantic import Field

from johnville.engine.john.state import MAX_LEVEL
from johnville.engine.moves import Description, Ruling, Seat, Tally
from johnville.engine.schema import Count
from johnville.engine.seats import MAX_SEATS

MAX_CHANGE = 20

Seats = Annotated[tuple[Seat, ...], Field(max_length=MAX_SEATS)]
Change = Annotated[Count, Field(ge=-MAX_CHANGE, le=MAX_CHANGE)]

# The fields of `CloseDeed` that mark each slot of the sheets.
MARKS = ("fulfilled", "fulfilled_2", "fulfilled_3")


class Challenge(Description):
    """Something that John must deal with, in place of what the Voice had in mind."""


class Roll(Ruling):
    skilled: bool


class CloseDeed(Ruling):
    """All that came of a deed, which takes effect together. With no roll, the deed just happens."""

    fulfilled: Seats = ()
    """Whose obsession. With one for each level, whose of level 1, and below, of the others."""

    fulfilled_2: Seats = ()
    fulfilled_3: Seats = ()
    hurt: bool = False
    knocked_out: bool = False
    dull: bool = False
    fatal: bool = False
    time_called: bool = False
    calls_test: bool = False

    def marked(self, slot: int) -> tuple[int, ...]:
        return tuple(getattr(self, MARKS[slot]))


class CallTest(Ruling):
    """A test for control that no rule calls for. A deed that has not had its roll is dropped."""


class GiveWillpower(Tally):
    """A negative change takes it, down to none."""

    change: Change


class Recount(Tally):
    """Add fulfilments or take them back, for all who hold a seat's obsession. No test follows."""

    slot: Annotated[Count, Field(ge=0, lt=MAX_LEVEL)] = 0
    change: Change
    is_quiet: bool = False
    """In stored games, only the holders were told."""
