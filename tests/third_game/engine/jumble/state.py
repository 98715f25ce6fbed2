"""One sale as a flat struct, sorted by who may know what."""

from typing import Annotated

from johnville.engine.core import Game
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Array, Bool, Int8, Struct

KINDS, COINS, MOST_LOTS = 3, 6, 20

# The one phase, and the kinds of event.
BIDDING = 1
SHEET, LOT, SALE, END = 1, 2, 3, 4


class Setup(Struct):
    players: Int8
    lots: Int8
    pays_points: Bool


class Public(Struct):
    lot: Int8
    sold: Int8
    coins: Annotated[Array[Int8], MAX_SEATS]


class Buyer(Struct):
    collects: Int8
    points: Int8


class Jumble(Game):
    setup: Setup
    public: Public
    buyers: Annotated[Array[Buyer], MAX_SEATS]
    given_sheets: Annotated[Array[Int8], MAX_SEATS]
