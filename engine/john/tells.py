"""The tallies that let a player with no memory read its rivals. They use public facts only."""

from johnville.engine.john.state import LEADS, Setup, Story, Tells
from johnville.engine.kernel import kernel

CERTAIN = 8
MOST_INTEREST = 6
MOST_BIDDING = 16

_FOLLOWED, _PASSED = 2, -2


@kernel
def note_bid(tells: Tells, story: Story, bid: int) -> None:
    """A bid speaks for the leads on offer; a bid of nothing speaks a little against them."""
    change = bid if bid else -1
    for slot in range(LEADS):
        obsession = story.leads[slot].obsession
        total = tells.bidding[obsession] + change
        tells.bidding[obsession] = max(-MOST_BIDDING, min(total, MOST_BIDDING))


@kernel
def note_followed(tells: Tells, setup: Setup, obsession: int) -> None:
    _shift_interest(tells, obsession, _FOLLOWED)
    _find_favourite(tells, setup)


@kernel
def note_moved_on(tells: Tells, setup: Setup, story: Story) -> None:
    for slot in range(LEADS):
        _shift_interest(tells, story.leads[slot].obsession, _PASSED)
    _find_favourite(tells, setup)


@kernel
def note_completion(tells: Tells, setup: Setup, obsession: int, test_followed: bool) -> None:
    """A completion brings a test only when it is the Voice's own, so either way all can tell."""
    if test_followed:
        for other in range(setup.obsessions):
            tells.interest[other] = -CERTAIN
    tells.interest[obsession] = CERTAIN if test_followed else -CERTAIN
    _find_favourite(tells, setup)


@kernel
def _shift_interest(tells: Tells, obsession: int, change: int) -> None:
    interest = tells.interest[obsession]
    shifted = max(-MOST_INTEREST, min(interest + change, MOST_INTEREST))
    tells.interest[obsession] = interest if abs(interest) == CERTAIN else shifted


@kernel
def _find_favourite(tells: Tells, setup: Setup) -> None:
    favourite, most = 0, tells.interest[0]
    for obsession in range(1, setup.obsessions):
        interest = tells.interest[obsession]
        favourite = obsession if interest >= most else favourite
        most = max(most, interest)
    tells.favourite = favourite
