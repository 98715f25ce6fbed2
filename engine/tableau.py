"""What a picture of a game shows. Any board gives a plain one, to which its game may add.

The parts are tuples, so that whoever draws them can keep each drawing until its part changes.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from johnville.engine.board import Board, Tag, Tone
from johnville.engine.events import Event
from johnville.engine.view import SeatView

Standing = Literal["waiting", "active", "winner", "out"]


class Label(NamedTuple):
    text: str
    tone: Tone = "plain"


class Meter(NamedTuple):
    """A row of pips. Those past `sure` and up to `possible` may or may not be there."""

    sure: int
    possible: int
    room: int
    tone: Tone = "plain"


class Bid(NamedTuple):
    amount: int | None
    """None while it is sealed."""

    has_won: bool = False


class Seat(NamedTuple):
    name: str
    figure: str = ""
    unit: str = ""
    caption: str = ""
    labels: tuple[Label, ...] = ()
    standing: Standing = "waiting"
    character: str = ""
    """What the story calls the one whom this seat plays."""

    meter: Meter | None = None
    bid: Bid | None = None

    @property
    def called(self) -> str:
        return self.character or self.name


class Offer(NamedTuple):
    text: str
    labels: tuple[Label, ...]
    taken_by: int | None = None


class Roll(NamedTuple):
    face: int
    seat: int | None
    subject: str
    working: str
    verdict: Label
    is_past: bool
    """Whether play has moved on since."""


class Tableau(NamedTuple):
    title: str
    labels: tuple[Label, ...]
    scene: str
    detail: str
    offers: tuple[Offer, ...]
    status: str
    seats: tuple[Seat, ...]
    game: str = ""
    track: tuple[Tone | None, ...] = ()
    """The game's stages from first to last, with None for those still to come."""

    roll: Roll | None = None
    result: Label | None = None


def plain_tableau(view: SeatView, board: Board, names: Sequence[str]) -> Tableau:
    seats = [Seat(name) for name in names]
    for number, card in enumerate(board["cards"]):
        seats[number] = Seat(
            names[number],
            card["figure"],
            card["unit"],
            " · ".join(f"{label} {text}" for label, text in card["facts"]),
            _labels(card["tags"]),
            "active" if number == board["active"] else "waiting",
        )
    return Tableau(
        view.scenario.title,
        _labels(board["tags"]),
        board["scene"],
        board["detail"],
        tuple(Offer(x["label"], _labels(x.get("tags", []))) for x in board["offers"]),
        board["status"],
        tuple(seats),
    )


def latest(events: Sequence[Event], *kinds: str) -> Event | None:
    return next((event for event in reversed(events) if event["event"] in kinds), None)


def _labels(tags: Iterable[Tag]) -> tuple[Label, ...]:
    return tuple(Label(tag["text"], tag["tone"]) for tag in tags)
