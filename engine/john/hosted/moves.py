"""The GM's rulings, besides those that both games have."""

from typing import Annotated, ClassVar

from pydantic import Field

from johnville.engine.moves import Description, Ruling, Seat
from johnville.engine.seats import MAX_SEATS


class Challenge(Description):
    """Something that John must deal with, in place of what the Voice had in mind."""


class Roll(Ruling):
    skilled: bool


class CloseDeed(Ruling):
    """All that came of a deed, which takes effect together. With no roll, the deed just happens."""

    fulfilled: Annotated[tuple[Seat, ...], Field(max_length=MAX_SEATS)] = ()
    hurt: bool = False
    knocked_out: bool = False
    dull: bool = False
    fatal: bool = False
    time_called: bool = False


class Unfulfil(Ruling):
    """Take back the points of one fulfilment, and leave standing all that followed from it."""

    is_aside: ClassVar[bool] = True
    seat: Seat
