"""How to play, in about half a minute for each role."""

from typing import Literal, TypedDict

Role = Literal["player", "gm"]


class Lesson(TypedDict):
    label: str
    """The role's name in this game."""

    points: list[tuple[str, str]]
    """Each is a word of the game, and what it means."""
