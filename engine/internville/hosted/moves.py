"""The Boss's rulings, besides those that both games have."""

from typing import Annotated, Literal

from pydantic import Field

from johnville.engine.internville.jobs import FINAL_STRIKE
from johnville.engine.internville.state import MAX_JOBS, MAX_PENALTY
from johnville.engine.moves import Description, Ruling, Seat, Tally
from johnville.engine.schema import Count, Name

MAX_TICKS = 99
MAX_SUCCESSES = 999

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
    """If an Intern has a die to move or a setback to choose, it takes effect after that."""

    result: Result


class SetStrikes(Tally):
    """With the last the Intern is out, and with fewer it is back in."""

    strikes: Annotated[Count, Field(ge=0, le=FINAL_STRIKE)]


class SetSuccesses(Tally):
    successes: Annotated[Count, Field(ge=0, le=MAX_SUCCESSES)]


class SetTraining(Tally):
    training: Name
    becomes: Literal["training", "weakness", "nothing"] = "training"
    ticks: Annotated[Count, Field(ge=0, le=MAX_TICKS)] = 0
