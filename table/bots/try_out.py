"""One question for each guest before play, so that no turn is spent on compiling or loading."""

from concurrent.futures import Future

from johnville.table.bots.guest_seat import GuestSeat
from johnville.table.bots.guests import Guests
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room


def try_out(guests: Guests, game: str) -> list[Future[int]]:
    """The answers do not matter, nor does a fault, which a real turn will meet again."""
    if not guests.of(game):
        return []
    room = Room(do.Open(game=game, way="auto"))
    for name in "ABCD":
        room.apply(None, do.AddBot(name=name))
    room.apply(None, room.beginning(0))
    play = room.play
    assert play
    return [GuestSeat(x, play.game.waiting[0]).choice(play, 0) for x in guests.of(game).values()]
