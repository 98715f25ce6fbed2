"""Small helpers for putting events into English."""

import zlib
from collections.abc import Sequence


def listed(words: Sequence[str]) -> str:
    """'a', 'a and b', or 'a, b and c'."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


class Variety:
    """Takes a list's lines in turn, so that none repeats early and a story always reads alike."""

    def __init__(self) -> None:
        self._next: dict[Sequence[str], int] = {}
        self._stirred = 0

    def stir(self, public_fact: object) -> None:
        """Vary where the lists not yet used will start."""
        self._stirred = zlib.crc32(str(public_fact).encode(), self._stirred)

    def pick(self, lines: Sequence[str]) -> str:
        position = self._next.get(lines, self._stirred)
        self._next[lines] = position + 1
        return lines[position % len(lines)]
