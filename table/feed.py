"""The story of a game so far, as lines for the screens."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NotRequired, TypedDict

from johnville.engine.events import Event
from johnville.envs.config import Config

# No user's text can be this, since control characters are refused.
_PAUSE = "\0"


class Line(TypedDict):
    kind: str
    text: str
    seat: NotRequired[int]
    only: NotRequired[int]
    """The one seat that may read it."""

    die: NotRequired[int]
    good: NotRequired[bool]
    struck: NotRequired[bool]


class Feed:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.edition = object()
        """Replaced when lines already sent have changed."""

    def add(self, kind: str, text: str, seat: int | None = None) -> Line:
        line: Line = {"kind": kind, "text": text}
        if seat is not None:
            line["seat"] = seat
        self.lines.append(line)
        return line

    def strike_from(self, start: int) -> None:
        for line in self.lines[start:]:
            if line["kind"] not in ("heckle", "room"):
                line["struck"] = True
        self.edition = object()

    def seen_by(self, seat: int | None, start: int = 0) -> list[Line]:
        return [line for line in self.lines[start:] if line.get("only", seat) == seat]


class Teller:
    """The game's own narration, fed one event at a time so that nothing is told twice."""

    def __init__(self, config: Config, names: Sequence[str]) -> None:
        self._untold: deque[Event] = deque()
        self._lines = config.game.narrate(self._events(), config.options, config.scenario, names)

    def tell(self, *events: Event) -> list[str]:
        self._untold.extend(events)
        return [line for line in takewhile(_PAUSE.__ne__, self._lines) if line]

    def _events(self) -> Iterator[Event]:
        while True:
            yield self._untold.popleft() if self._untold else {"event": "aside", "text": _PAUSE}
