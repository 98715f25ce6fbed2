"""What a game of Internville is worth to a seat. The book has no winner, so this is ours."""

from johnville.engine.core import OVER
from johnville.engine.internville.state import Internville
from johnville.engine.kernel import kernel
from johnville.engine.seats import has


@kernel
def payoff(game: Internville, seat: int) -> float:
    """All that the seat has earned so far. A reward is a change in this."""
    public, team = game.public, game.story.earned / (2 * game.setup.total_weight)
    if not game.setup.glory:
        return team
    if game.core.now.phase != OVER:
        return team / 2
    successes = 0
    for other in range(game.setup.players):
        successes += public.seats[other].successes
    share = public.seats[seat].successes / max(successes, 1)
    survived = has(public.standing, seat) and public.seats[seat].interns == 1
    return team / 2 + share / 4 + survived / 4
