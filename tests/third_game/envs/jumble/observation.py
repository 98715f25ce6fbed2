"""What a buyer observes, and the whole state for critics. Each ends with a block for a seat."""

from typing import Annotated

from johnville.engine.jumble.state import COINS, MOST_LOTS, Jumble
from johnville.engine.jumble.view import Sight, sight_of
from johnville.engine.kernel import kernel
from johnville.engine.seats import MAX_SEATS, to_the_left
from johnville.engine.structs import Array, Struct
from johnville.envs.core.layout import Flag, Share


class Own(Struct):
    wants: Flag
    sealed: Annotated[Share, "(Its bid + 1) / 7, once it has made one"]


class Seat(Struct):
    present: Flag
    coins: Share


class Observation(Struct):
    lots_left: Share
    own: Own
    seats: Annotated[Array[Seat], MAX_SEATS, "Leftwards, from its own"]


class State(Struct):
    first_seat: Observation
    buyers: Annotated[Array[Own], MAX_SEATS]


@kernel
def encode(sight: Sight, out: Observation) -> None:
    players = sight.setup.players
    out.lots_left = (sight.setup.lots - sight.public.sold) / MOST_LOTS
    _encode_own(sight, out.own)
    for places in range(players):
        out.seats[places].present = 1
        out.seats[places].coins = (
            sight.public.coins[to_the_left(sight.seat, places, players)] / COINS
        )


@kernel
def encode_state(game: Jumble, out: State) -> None:
    encode(sight_of(game, 0), out.first_seat)
    for seat in range(game.setup.players):
        _encode_own(sight_of(game, seat), out.buyers[seat])


@kernel
def _encode_own(sight: Sight, out: Own) -> None:
    out.wants = sight.own.collects == sight.public.lot
    out.sealed = (sight.own_choice + 1) / (COINS + 1)
