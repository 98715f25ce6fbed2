from johnville.engine.jumble.state import Jumble
from johnville.engine.kernel import kernel


@kernel
def payoff(game: Jumble, seat: int) -> float:
    """Paid at the end. The most points win, and a tie is shared."""
    own, best, winners = game.buyers[seat].points, 0, 0
    for other in range(game.setup.players):
        best = max(best, game.buyers[other].points)
        winners += game.buyers[other].points == own
    return own if game.setup.pays_points else (own == best) / winners
