"""The narrator's stock of lines, and how it keeps from saying one twice."""

import zlib
from collections import Counter
from functools import cache

from johnville import configs
from johnville.engine.files import Format1, read_toml
from johnville.engine.schema import Schema, Texts


class _Stock(Schema):
    format: Format1
    lines: dict[str, Texts]


@cache
def stock_of(game: str) -> dict[str, Texts]:
    """Lines that suit any scenario, by occasion."""
    return read_toml(_Stock, configs.FOLDER / game / "narration.toml").lines


class Variety:
    """Takes a list's lines in turn, so that none repeats early and a story always reads alike.

    Each list keeps its own place, so a line that only one seat is told shifts no other.
    """

    def __init__(self) -> None:
        self._starts: dict[Texts, int] = {}
        self._taken = Counter[Texts]()
        self._stirred = 0

    def stir(self, public_fact: object) -> None:
        """Vary where the lists not yet used will start."""
        self._stirred = zlib.crc32(str(public_fact).encode(), self._stirred)

    def pick(self, *lists: Texts) -> str:
        """From the first list that is not used up. When all are, they go round again."""
        lines = min(lists, key=lambda lines: self._taken[lines] // len(lines))
        position = self._starts.setdefault(lines, self._stirred) + self._taken[lines]
        self._taken[lines] += 1
        return lines[position % len(lines)]

    def say(self, plainly: str, *otherwise: Texts, **facts: object) -> str:
        """The facts in the plainest words the first time, and in other words after that."""
        return self.pick((plainly,), *otherwise).format(**facts)
