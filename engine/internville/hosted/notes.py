"""What a Boss keeps in mind besides the referee's numbers."""

from dataclasses import dataclass

from johnville.engine.hosted.game import Notes
from johnville.engine.internville.hosted.moves import (
    Job,
    Result,
)
from johnville.engine.internville.hosted.sheets import Sheet


@dataclass(frozen=True)
class InternvilleNotes(Notes):
    sheets: tuple[Sheet, ...] = ()
    picks: tuple[tuple[int, str], ...] = ()
    """Each owner's secret that is sealed in the open round."""

    encounter: str | None = None
    suits: tuple[str, ...] = ()
    successes: int = 0
    failures: int = 0
    hung_back: int = 0
    job: Job | None = None
    result: Result | None = None
    """How the encounter ends, if the Boss said so while a Job was open."""
