"""The tallies that let a player with no memory read its rivals. They use public facts only.

They are features of the observation, so their weights are fixed. Beliefs read the same choices
from the events, and weigh them by fitted weights.
"""

import numpy as np

from johnville.engine.john.state import LEADS, NOTHING, OpponentStats, Setup, Story
from johnville.engine.kernel import kernel

CERTAIN = 32
MOST_INTEREST = 28
MOST_BIDDING = 16

# What each choice adds to a Voice's interest in an obsession: roughly three times the log odds.
INTEREST_OF_RESPONSE = {"followed": 3, "passed_over": -5, "left_behind": -6}
SPENT_ON, FOUND, EARNED = 3, 2, 5

# What a deed does with each lead on offer. Kernels know a response by its place here.
RESPONSES = tuple(INTEREST_OF_RESPONSE)
FOLLOWED, PASSED_OVER, LEFT_BEHIND = range(len(RESPONSES))
_INTEREST = tuple(INTEREST_OF_RESPONSE.values())


@kernel
def response_to(slot: int, followed: int) -> int:
    """`followed` is the slot of the deed's lead, or NOTHING if the Voice moved on."""
    if followed == NOTHING:
        return LEFT_BEHIND
    return FOLLOWED if slot == followed else PASSED_OVER


@kernel
def note_bid(stats: OpponentStats, story: Story, bid: int) -> None:
    """A bid speaks for the leads on offer; a bid of nothing speaks a little against them."""
    change = bid if bid else -1
    for slot in range(LEADS):
        obsession = story.leads[slot].obsession
        total = stats.bidding[obsession] + change
        stats.bidding[obsession] = max(-MOST_BIDDING, min(total, MOST_BIDDING))


@kernel
def note_deed(stats: OpponentStats, story: Story, followed: int) -> None:
    for slot in range(LEADS):
        change = _INTEREST[response_to(slot, followed)]
        _shift_interest(stats, story.leads[slot].obsession, change)


@kernel
def note_spend(stats: OpponentStats, obsession: int, spend: int) -> None:
    _shift_interest(stats, obsession, SPENT_ON * min(spend, 2))


@kernel
def note_earned(stats: OpponentStats, obsession: int) -> None:
    _shift_interest(stats, obsession, EARNED)


@kernel
def note_scene(stats: OpponentStats, story: Story) -> None:
    for slot in range(LEADS):
        _shift_interest(stats, story.leads[slot].obsession, FOUND)


@kernel
def note_completion(
    stats: OpponentStats, setup: Setup, obsession: int, test_followed: bool
) -> None:
    """A completion brings a test only when it is the Voice's own, so either way all can tell."""
    if test_followed:
        for other in range(setup.obsessions):
            stats.interest[other] = -CERTAIN
    stats.interest[obsession] = CERTAIN if test_followed else -CERTAIN


@kernel
def _shift_interest(stats: OpponentStats, obsession: int, change: int) -> None:
    interest = stats.interest[obsession]
    shifted = max(-MOST_INTEREST, min(interest + change, MOST_INTEREST))
    stats.interest[obsession] = interest if abs(interest) == CERTAIN else shifted


@kernel
def find_favourite(stats: OpponentStats, setup: Setup) -> None:
    """Of equals, the last. Sixteen bits for each let the processor compare many at once."""
    best = np.int16(0)
    for obsession in range(setup.obsessions):
        best = max(best, np.int16((stats.interest[obsession] + CERTAIN) << 8 | obsession))
    stats.favourite = int(best) & 255
