"""Who bid what in an auction, and what those who tied threw."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import TypedDict

from johnville.engine.dice import Stream, d6, feed_dice
from johnville.engine.hosted.game import ROLL_OFF
from johnville.engine.moves import Die
from johnville.engine.rounds import roll_off
from johnville.engine.seats import members_of
from johnville.engine.session import Entry, Session
from johnville.engine.structs import blank, struct_at


class Bid(TypedDict):
    seat: int
    bid: int
    dice: list[int]
    """One for each round of the roll-off that the seat was still in."""

    won: bool


def bids_shown(game: Session, entry: Entry, bids: Sequence[int | None], winner: int) -> list[Bid]:
    """For the entry that settled an auction. A seat that was not asked has a bid of None."""
    shown: dict[int, Bid] = {
        seat: {"seat": seat, "bid": bid, "dice": [], "won": seat == winner}
        for seat, bid in enumerate(bids)
        if bid is not None
    }
    highest = max((x["bid"] for x in shown.values()), default=0)
    tied = [seat for seat in shown if shown[seat]["bid"] == highest]
    faces = _drawn(entry.dice) if entry.dice is not None else _entered(game, entry)
    while len(tied) > 1 and (thrown := list(islice(faces, len(tied)))):
        for seat, face in zip(tied, thrown, strict=True):
            shown[seat]["dice"].append(face)
        stream = struct_at(blank(Stream))
        feed_dice(stream, thrown)
        tied = members_of(roll_off(sum(1 << seat for seat in tied), stream))
    return list(shown.values())


def bids_in_words(bids: Sequence[Bid], names: Sequence[str]) -> str:
    def told(bid: Bid) -> str:
        dice = f" and threw {', then '.join(map(str, bid['dice']))}" if bid["dice"] else ""
        return f"{names[bid['seat']]} bid {bid['bid']}{dice}"

    return "; ".join(map(told, bids))


def _drawn(state: int) -> Iterator[int]:
    """No event holds a simulated roll-off's dice, so they are drawn again from a copy."""
    stream = struct_at(blank(Stream))
    stream.state = state
    while True:
        yield d6(stream)


def _entered(game: Session, last: Entry) -> Iterator[int]:
    position = next(at for at in reversed(range(len(game.log))) if game.log[at] is last)
    earlier = (game.log[at] for at in range(position, 0, -1))
    throws = takewhile(lambda x: x.situation.die and x.situation.die[0] == ROLL_OFF, earlier)
    return reversed([x.move.face for x in throws if isinstance(x.move, Die)])
