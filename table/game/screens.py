"""The pieces of a screen. Each game fills them in, and the pages and the terminal draw them."""

from typing import Literal, NotRequired, TypedDict

from johnville.engine.board import Choice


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


class Score(TypedDict):
    seat: int
    score: int
    won: bool
    facts: list[tuple[str, str]]


class Outcome(TypedDict):
    title: str
    unit: str
    scores: list[Score]
