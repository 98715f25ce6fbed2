"""What a game of Everyone is John is worth to a seat."""

from johnville.engine.core import OVER
from johnville.engine.john.state import POINTS, WIN, John
from johnville.engine.kernel import kernel
from johnville.engine.seats import has


@kernel
def payoff(game: John, seat: int) -> float:
    """All that the seat has earned so far. A reward is a change in this."""
    points = game.voices[seat].points
    if game.setup.reward == POINTS:
        return points
    if game.core.now.phase != OVER:
        return 0.0
    winners, best_rival = 0, 0
    for other in range(game.setup.players):
        winners += has(game.public.winners, other)
        best_rival = max(best_rival, game.voices[other].points * (other != seat))
    if game.setup.reward == WIN:
        return 1 / winners if has(game.public.winners, seat) else 0.0
    return points - best_rival
