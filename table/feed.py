"""The story of a game so far, as lines for the screens."""

from collections import Counter
from itertools import islice
from typing import NotRequired, TypedDict

SPOKEN = ("heckle", "speech")


class Line(TypedDict):
    kind: str
    text: str
    seat: NotRequired[int]
    only: NotRequired[int]
    """The one seat that may read it."""

    die: NotRequired[int]
    good: NotRequired[bool]
    undone: NotRequired[bool]
    """Nobody may read it any more: a mistaken ruling may have told a secret."""


class Feed:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.said = Counter[str]()
        """How often each line has been spoken."""

        self.undos: list[int] = []
        """The line from which each undo took back."""

    def add(self, kind: str, text: str, seat: int | None = None) -> Line:
        line: Line = {"kind": kind, "text": text}
        if seat is not None:
            line["seat"] = seat
        if kind in SPOKEN:
            self.said[text] += 1
        self.lines.append(line)
        return line

    def undo_from(self, start: int) -> None:
        for line in self.lines[start:]:
            if line["kind"] not in ("heckle", "room"):
                line["undone"] = True
        self.undos.append(start)

    def seen_by(self, seat: int | None, start: int = 0, end: int | None = None) -> list[Line]:
        return [line for line in self.lines[start:end] if _is_for(seat, line)]

    def latest(self, seat: int | None, count: int) -> list[Line]:
        backwards = (line for line in reversed(self.lines) if _is_for(seat, line))
        return list(islice(backwards, count))[::-1]


def _is_for(seat: int | None, line: Line) -> bool:
    return line.get("only", seat) == seat and "undone" not in line


class Bookmark:
    """How far one screen has read, so that it is sent only what is new or has changed."""

    def __init__(self) -> None:
        self._reading: tuple[Feed, int | None] | None = None
        self._end = self._shown = self._undos = 0

    def catch_up(self, feed: Feed, seat: int | None) -> tuple[int, list[Line]]:
        """How many of its lines the screen keeps, and those that follow them."""
        if self._reading != (feed, seat):
            self._reading, self._end, self._shown = (feed, seat), 0, 0
        start = min([self._end, *feed.undos[self._undos :]])
        kept = self._shown if start == self._end else len(feed.seen_by(seat, 0, start))
        lines = feed.seen_by(seat, start)
        self._end, self._shown = len(feed.lines), kept + len(lines)
        self._undos = len(feed.undos)
        return kept, lines
