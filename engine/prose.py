"""Small helpers for putting events into English."""

from collections.abc import Sequence
from itertools import islice


def listed(words: Sequence[str]) -> str:
    """'a', 'a and b', or 'a, b and c'."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def last_lines(story: Sequence[str], count: int) -> tuple[str, ...]:
    """In order, and without the blank ones."""
    return tuple(islice(filter(None, reversed(story)), count))[::-1]
