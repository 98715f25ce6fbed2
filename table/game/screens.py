"""The pieces of a screen. Each game fills them in, and the pages and the terminal draw them."""

from typing import Literal, NotRequired, TypedDict

Tone = Literal["plain", "good", "bad", "secret"]


class Tag(TypedDict):
    text: str
    tone: Tone


class Choice(TypedDict):
    value: int
    label: str
    tags: NotRequired[list[Tag]]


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


class Card(TypedDict):
    figure: str
    unit: str
    tags: list[Tag]
    facts: list[tuple[str, str]]


class Board(TypedDict):
    scene: str
    detail: str
    status: str
    tags: list[Tag]
    offers: list[Choice]
    active: int | None
    cards: list[Card]


class Score(TypedDict):
    seat: int
    score: int
    won: bool
    facts: list[tuple[str, str]]


class Outcome(TypedDict):
    title: str
    unit: str
    scores: list[Score]


def facts_of(card: Card) -> list[str]:
    """All of a card but its tags, in words."""
    figure = f"{card['figure']} {card['unit']}".strip()
    return [figure, *(f"{label}: {text}" for label, text in card["facts"])]


def tag(text: str, tone: Tone = "plain") -> Tag:
    return {"text": text, "tone": tone}
