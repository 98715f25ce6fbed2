"""The referee. The highest bid buys a lot, which is worth 3 to its collector and 1 to another."""

from johnville.engine.core import OVER
from johnville.engine.events import attach, emit
from johnville.engine.jumble.state import SALE, Jumble
from johnville.engine.kernel import kernel
from johnville.engine.rounds import ask, break_tie, highest_bidders, open_round
from johnville.engine.seats import up_to


@kernel
def open_phase(game: Jumble, phase: int) -> None:
    open_round(game.core.now, phase)
    if phase != OVER:
        for seat in range(game.setup.players):
            ask(game.core.now, seat, up_to(game.public.coins[seat]))


@kernel
def sell(game: Jumble) -> None:
    core, public = game.core, game.public
    players = game.setup.players
    winner = break_tie(highest_bidders(core.now, players), core.dice)
    public.coins[winner] -= core.now.choice[winner]
    public.sold += 1
    game.buyers[winner].points += worth(game.buyers[winner].collects == public.lot)
    emit(core.log, SALE, winner, game.setup.players)
    attach(core.log, core.now.choice)


@kernel
def worth(is_collected: bool) -> int:
    return 1 + 2 * is_collected
