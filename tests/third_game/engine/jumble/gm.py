"""The simulated auctioneer, who deals the sheets and brings out the lots."""

from johnville.engine.core import finish
from johnville.engine.dice import draw
from johnville.engine.events import emit
from johnville.engine.jumble import rules
from johnville.engine.jumble.state import BIDDING, COINS, END, KINDS, LOT, SHEET, Jumble
from johnville.engine.kernel import kernel


@kernel
def begin(game: Jumble) -> None:
    core = game.core
    game.public.sold = 0
    for seat in range(game.setup.players):
        buyer = game.buyers[seat]
        buyer.collects = game.given_sheets[seat] if core.sheets_given else draw(core.deal, KINDS)
        buyer.points = 0
        game.public.coins[seat] = COINS
        emit(core.log, SHEET, seat, buyer.collects)
    _next_lot(game)


@kernel
def advance(game: Jumble) -> None:
    rules.sell(game)
    if game.public.sold < game.setup.lots:
        _next_lot(game)
    else:
        emit(game.core.log, END)
        finish(game.core)


@kernel
def _next_lot(game: Jumble) -> None:
    game.public.lot = draw(game.core.narrator, KINDS)
    emit(game.core.log, LOT, game.public.lot)
    rules.open_phase(game, BIDDING)
