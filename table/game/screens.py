"""The pieces of a screen. Each game fills them in, and the pages and the terminal draw them."""

from typing import Literal, NotRequired, TypedDict

from johnville.engine.board import Chance, Choice, Tag, Tone

FACES = range(1, 7)


class Stake(TypedDict):
    figure: str
    """Short enough to go under a number."""

    text: str


class Prompt(TypedDict):
    seat: int
    kind: Literal["number", "list", "word"]
    title: str
    detail: str
    choices: list[Choice]
    confirm: NotRequired[str]
    writable: NotRequired[bool]
    """Whether free text may stand in for a choice."""

    seems_up_to: NotRequired[int]
    """The highest number on offer, for all that the other players know."""

    die: NotRequired[int]
    """The face of the roll that it asks about."""

    tags: NotRequired[list[Tag]]
    """What the seat's own sheet makes of the moment."""

    stakes: NotRequired[list[Stake]]
    """For each number from 0. They run as far as the numbers seem to, and so tell no secret."""


class Score(TypedDict):
    seat: int
    score: int
    won: bool
    facts: list[tuple[str, str]]
    working: list[str]
    """How the score adds up."""


class Outcome(TypedDict):
    title: str
    ending: str
    """Why the game is over."""

    tags: list[Tag]
    unit: str
    scores: list[Score]


def percent(share: float) -> str:
    return f"{share:.0%}"


def chance(share: float, text: str, tone: Tone) -> Chance:
    return {"percent": round(100 * share), "text": text, "tone": tone}
