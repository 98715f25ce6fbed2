"""Scenarios that a whole number makes. Each is the same in every release, so nothing may change."""

import hashlib
import re
from collections.abc import Sequence
from typing import TypeVar

from johnville.engine.errors import JohnvilleError, shown

PREFIX = "generated:"
MAX_NUMBER = 2**63 - 1

HELD_OUT = range(1_000_000, 2_000_000)
"""For tests. No shipped agent trains or is tuned on these."""

Item = TypeVar("Item")


def generated_number(name: object) -> int | None:
    """The N of `generated:N`, or None for the name of any other scenario."""
    found = re.fullmatch(r"\s*generated\s*:(.*)", str(name), re.IGNORECASE | re.DOTALL)
    if not found:
        return None
    digits = found[1].strip()
    if not (re.fullmatch("[0-9]{1,19}", digits) and int(digits) <= MAX_NUMBER):
        raise JohnvilleError(
            f"{PREFIX} takes a whole number, as in {PREFIX}7, not {shown(digits)}."
        )
    return int(digits)


class Draws:
    """Python's and NumPy's own methods may change between versions, where SHA-256 will not."""

    def __init__(self, game: str, number: int) -> None:
        self._key, self._count = f"{game} {number}", 0

    def between(self, least: int, most: int) -> int:
        self._count += 1
        digest = hashlib.sha256(f"{self._key} {self._count}".encode()).digest()
        return least + int.from_bytes(digest[:8]) % (most - least + 1)

    def one_of(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]
