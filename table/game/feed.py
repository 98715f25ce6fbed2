"""The story of a game so far, as lines for the screens."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, NotRequired, TypedDict

from johnville.table.game.auctions import Bid, bids_in_words

SPOKEN = ("heckle", "speech")


class Line(TypedDict):
    kind: str
    text: str
    seat: NotRequired[int]
    only: NotRequired[int]
    """The one seat that may read it."""

    not_for: NotRequired[int]
    """A seat that has its own copy, which says more."""

    is_hindsight: NotRequired[bool]
    """Whether nobody may read it until the game is over."""

    die: NotRequired[int]
    good: NotRequired[bool]
    working: NotRequired[str]
    bids: NotRequired[list[Bid]]


def as_text(line: Line, names: Sequence[str]) -> str:
    return f"{names[line['seat']]}: {line['text']}" if line["kind"] in SPOKEN else line["text"]


def footnote_of(line: Line, names: Sequence[str]) -> str:
    """What a page draws under a line, in words."""
    return line.get("working") or bids_in_words(line.get("bids", []), names)


class Origin(NamedTuple):
    entry: int
    """The number of the entry in the game's log that the line tells of, or else came after."""

    is_aside: bool
    """Whether it stands whatever becomes of that entry, as a person's heckle does."""


class Feed:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.said = Counter[str]()
        """How often each line has been spoken."""

        self.cuts: list[int] = []
        """The line from which each mend, or the reveal, told the story again."""

        self._origins: list[Origin] = []
        self._is_revealed = False

    def reveal(self, is_over: bool) -> None:
        """Show the lines of hindsight, or hide them again if the ending is taken back."""
        if is_over != self._is_revealed:
            self._is_revealed = is_over
            hidden = (at for at, line in enumerate(self.lines) if line.get("is_hindsight"))
            self.cuts += islice(hidden, 1)

    def add(self, line: Line, origin: Origin) -> None:
        if line["kind"] in SPOKEN:
            self.said[line["text"]] += 1
        self.lines.append(line)
        self._origins.append(origin)

    def cut(self, entry: int) -> list[tuple[Line, Origin]]:
        """Take out what is told from that entry on. Returns the asides that stood among it."""
        start = len(self.lines)
        for at in reversed(range(start)):
            if not self._origins[at].is_aside:
                if self._origins[at].entry < entry:
                    break
                start = at
        taken = list(zip(self.lines[start:], self._origins[start:], strict=True))
        del self.lines[start:], self._origins[start:]
        self.cuts.append(start)
        return [(line, origin) for line, origin in taken if origin.is_aside]

    def seen_by(self, seat: int | None, start: int = 0) -> list[Line]:
        return [line for line in self.lines[start:] if self.is_for(seat, line)]

    def latest(self, seat: int | None, count: int) -> list[Line]:
        backwards = (line for line in reversed(self.lines) if self.is_for(seat, line))
        return list(islice(backwards, count))[::-1]

    def is_for(self, seat: int | None, line: Line) -> bool:
        if line.get("is_hindsight"):
            return self._is_revealed
        return line.get("only", seat) == seat and (seat is None or line.get("not_for") != seat)


class Bookmark:
    """How far one screen has read, so that it is sent only what is new or has changed."""

    def __init__(self) -> None:
        self._reading: tuple[Feed, int | None] | None = None
        self._shown: list[int] = []
        self._end = self._cuts = 0

    def catch_up(self, feed: Feed, seat: int | None) -> tuple[int, list[Line]]:
        """How many of its lines the screen keeps, and those that follow them."""
        if self._reading != (feed, seat):
            self._reading, self._end = (feed, seat), 0
        start = min([self._end, *feed.cuts[self._cuts :]])
        kept = bisect_left(self._shown, start)
        news = [at for at in range(start, len(feed.lines)) if feed.is_for(seat, feed.lines[at])]
        self._shown[kept:], self._end, self._cuts = news, len(feed.lines), len(feed.cuts)
        return kept, [feed.lines[at] for at in news]
