"""The Boss's rulings, besides those that both games have."""

from typing import Annotated, Literal

from pydantic import Field

from johnville.engine.internville.state import MAX_JOBS, MAX_PENALTY
from johnville.engine.moves import Description, Ruling, Seat
from johnville.engine.schema import Count, Name

Result = Literal["overcome", "avoided", "lost"]


class Encounter(Description):
    name: Name | None = None
    suits: Annotated[tuple[Name, ...], Field(max_length=MAX_JOBS)] = ()
    """Abilities that could work here, from the setting or in the Boss's own words."""


class LoneJob(Description):
    seat: Seat


class Job(Ruling):
    training: Name
    passion: bool = False
    talent: bool = False
    penalty: Annotated[Count, Field(ge=0, le=MAX_PENALTY)] = 0


class NoRoll(Ruling):
    hangs_back: bool = False


class CloseEncounter(Ruling):
    result: Result
