"""A view in words. Prompts, `render()`, the terminal and the pages each lay out the same board."""

from typing import Literal, NotRequired, TypedDict

Tone = Literal["plain", "good", "bad", "secret"]


class Tag(TypedDict):
    text: str
    tone: Tone


class Chance(TypedDict):
    percent: int
    text: str
    tone: Tone


class Choice(TypedDict):
    value: int
    label: str
    tags: NotRequired[list[Tag]]
    odds: NotRequired[list[Chance]]
    """The first is that of success."""

    is_own: NotRequired[bool]
    """Whether it serves the reader's own secret aim."""


class Card(TypedDict):
    figure: str
    unit: str
    tags: list[Tag]
    facts: list[tuple[str, str]]


class Board(TypedDict):
    """What everyone may see."""

    scene: str
    detail: str
    status: str
    tags: list[Tag]
    offers: list[Choice]
    active: int | None
    cards: list[Card]
    """One for each seat, or none until the seats have sheets."""


def facts_of(card: Card) -> list[str]:
    """All of a card but its tags, in words."""
    figure = f"{card['figure']} {card['unit']}".strip()
    return [figure, *(f"{label}: {text}" for label, text in card["facts"])]


def tag(text: str, tone: Tone = "plain") -> Tag:
    return {"text": text, "tone": tone}
