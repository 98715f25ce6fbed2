"""What a Voice sees, as numbers. It is relative to the observer and names no content."""

from typing import Annotated

import numpy as np

from johnville.engine.john import state
from johnville.engine.john.opponent_stats import CERTAIN, MOST_BIDDING
from johnville.engine.john.state import (
    LEADS,
    MAX_BEATS,
    MAX_LEVEL,
    NOTHING,
    Chain,
    OpponentStats,
    Setup,
)
from johnville.engine.john.view import Sight
from johnville.engine.kernel import kernel
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import MAX_SEATS, to_the_left
from johnville.engine.structs import Array, Struct, copy_struct, unshared, unsigned
from johnville.envs.core.layout import (
    Eighths,
    Flag,
    Percentage,
    Quarters,
    Scale,
    Share,
    scaled,
    units_of,
)
from johnville.envs.john.actions import MAX_WILLPOWER

Willpower = Annotated[float, np.float32, Scale(8, most=MAX_WILLPOWER)]
Bid = Annotated[float, np.float32, Scale(8, most=MAX_WILLPOWER + 1)]
Points = Annotated[float, np.float32, Scale(8, most=MAX_BEATS * MAX_LEVEL)]
Beats = Annotated[float, np.float32, Scale(32)]
Interest = Annotated[float, np.float32, Scale(CERTAIN)]
SignedInterest = Annotated[float, np.float32, Scale(CERTAIN, least=-CERTAIN)]
Bidding = Annotated[float, np.float32, Scale(MOST_BIDDING, least=-MOST_BIDDING)]


class Evening(Struct):
    choosing: Annotated[Flag, "Sheets are being chosen"]
    bidding: Annotated[Flag, "A test for control is open"]
    acting: Annotated[Flag, "The active Voice is picking a deed"]
    spending: Annotated[Flag, "The active Voice is about to roll"]
    players: Annotated[Eighths, "Voices / {unit}"]
    time_left: Annotated[Share, "The share of the game that is left"]
    beats_left: Annotated[Beats, "Beats left / {unit}, at most 1"]
    wounds_left: Annotated[Eighths, "Wounds until John dies / {unit}"]
    naps_left: Annotated[Eighths, "Naps that are still possible / {unit}"]
    stay_if_unbid: Annotated[Flag, "The option `nobody_bids` is `stay`"]
    death_forfeits: Annotated[Flag, "The option `death_forfeits` is on"]


class Own(Struct):
    active: Annotated[Flag, "I control John"]
    willpower: Annotated[Willpower, "My Willpower / {unit}"]
    points: Annotated[Points, "My points / {unit}"]
    level: Annotated[Array[Flag], MAX_LEVEL, "The level of my obsession, one-hot"]
    three_skills: Annotated[Flag, "I have three skills"]
    steps_covered: Annotated[Quarters, "Steps of my obsession that my skills cover / {unit}"]
    last_bid: Annotated[Bid, "(My bid in the last test + 1) / {unit}; 0 before any"]
    sealed: Annotated[Bid, "(My answer in the open round + 1) / {unit}; 0 until I give it"]


class Lead(Struct):
    mine: Annotated[Flag, "It is my obsession"]
    level: Annotated[Quarters, "Its level / {unit}; 0 if there is no such lead"]
    steps_left: Annotated[Quarters, "Steps that remain / {unit}"]
    last_step: Annotated[Flag, "The next step fulfils it"]
    skilled: Annotated[Flag, "I have the skill for the next step"]
    unskilled_left: Annotated[Quarters, "Remaining steps for which I lack the skill / {unit}"]
    danger: Annotated[Percentage, "The chance that a failure wounds John"]
    wanted: Annotated[
        Interest, "The highest `interest` of any rival in it, or 0 if that is negative"
    ]


class Summary(Struct):
    richest: Annotated[Willpower, "The highest `most_willpower` among rivals"]
    best_points: Annotated[Points, "The highest `likely_points` among rivals"]


class Rival(Struct):
    seated: Annotated[Flag, "There is such a Voice"]
    active: Annotated[Flag, "It controls John"]
    least_willpower: Annotated[Willpower, "The least Willpower that it can have / {unit}"]
    most_willpower: Annotated[Willpower, "The most Willpower that it can have / {unit}"]
    last_bid: Annotated[Bid, "(Its bid in the last test + 1) / {unit}; 0 before any"]
    likely_points: Annotated[
        Points,
        "Its points / {unit}, assuming that it holds the obsession in which it has most interest",
    ]
    sureness: Annotated[Interest, "Its interest in that obsession, or 0 if that is negative"]
    interest: Annotated[
        Array[SignedInterest],
        LEADS,
        "For each lead, the evidence that it is this Voice's obsession. It rises when the Voice "
        "finds the lead, follows it or spends on it, and falls when the Voice ignores it. It is "
        "1 or -1 once a completion has proved the answer",
    ]
    bidding: Annotated[
        Array[Bidding],
        LEADS,
        "For each lead, the sum of its bids while that lead was on offer / {unit}. A bid of 0 "
        "counts as -1",
    ]


class Observation(Struct):
    evening: Evening
    own: Own
    own_lead: Annotated[Lead, "My obsession, if it is on offer"]
    attempt: Annotated[Lead, "The lead that the current roll is for"]
    leads: Annotated[Array[Lead], LEADS, "The leads on offer"]
    summary: Summary
    rivals: Annotated[Array[Rival], MAX_SEATS - 1, "The other Voices, starting on my left"]


UNITS = units_of(Observation)


def _steps_ahead(step: int, level: int, covered: int) -> list[float]:
    """A lead's five features from `level` on. `covered` is the set of steps with my skills."""
    left, unskilled, units = level - step, ~covered % (1 << level) >> step, UNITS.leads
    return [
        level / units.level,
        left / units.steps_left,
        left == 1,
        not unskilled & 1,
        unskilled.bit_count() / units.unskilled_left,
    ]


# Each size is a power of two, so that finding an entry takes no multiplication.
_STEPS_AHEAD = np.zeros((MAX_LEVEL + 1, MAX_LEVEL + 1, 1 << MAX_LEVEL, 8), np.float32)
for _case in np.ndindex(_STEPS_AHEAD.shape[:-1]):
    _STEPS_AHEAD[_case][:5] = _steps_ahead(*_case)


@kernel
def encode(sight: Sight, out: Observation) -> None:
    """Fill in a zeroed observation."""
    unshared(out)
    _encode_evening(sight, out.evening)
    encode_own(sight, out.own)
    if sight.phase == state.CHOOSING:
        return
    _encode_rivals(sight, out)
    if sight.setup.freeform:
        _encode_hosted(sight, out)
    elif sight.story.described:
        own_slot, mine, skills = NOTHING, sight.own.sheet.obsession, sight.own.skill_set
        for slot in range(LEADS):
            obsession, step = sight.story.leads[slot].obsession, sight.story.leads[slot].step
            _encode_step(sight.setup, obsession, step, skills, out.leads[slot])
            out.leads[slot].mine = obsession == mine
            own_slot = slot if obsession == mine else own_slot
        if own_slot != NOTHING:
            copy_struct(out.leads[unsigned(own_slot)], out.own_lead)
        if sight.story.following != NOTHING:
            copy_struct(out.leads[unsigned(sight.story.following)], out.attempt)


@kernel
def _encode_evening(sight: Sight, out: Evening) -> None:
    setup, story, units = sight.setup, sight.story, UNITS.evening
    out.choosing = sight.phase == state.CHOOSING
    out.bidding = sight.phase == state.BIDDING
    out.acting = sight.phase == state.ACTING
    out.spending = sight.phase == state.SPENDING
    out.players = scaled(setup.players, units.players)
    out.time_left = scaled(story.beats_left, 1) / scaled(setup.beats, 1)
    out.beats_left = scaled(min(story.beats_left, units.beats_left), units.beats_left)
    out.wounds_left = scaled(setup.fatal_wounds - story.wounds, units.wounds_left)
    out.naps_left = scaled(setup.max_naps - sight.public.naps, units.naps_left)
    out.stay_if_unbid = setup.stay_if_unbid
    out.death_forfeits = setup.death_forfeits


@kernel
def encode_own(sight: Sight, out: Own) -> None:
    own = sight.own
    out.sealed = scaled(sight.own_choice - NO_CHOICE, UNITS.own.sealed)
    if sight.phase == state.CHOOSING:
        return
    out.active = sight.public.active == sight.seat
    out.willpower = scaled(own.willpower, UNITS.own.willpower)
    out.points = scaled(own.points, UNITS.own.points)
    out.level[unsigned(own.level - 1)] = 1
    out.three_skills = own.sheet.skills[2] != NOTHING
    unskilled = _look_ahead(sight.setup.chains[own.sheet.obsession], 0, own.skill_set)[-1]
    out.steps_covered = scaled(own.level, UNITS.own.steps_covered) - unskilled
    out.last_bid = scaled(sight.public.purses[sight.seat].last_bid - NO_CHOICE, UNITS.own.last_bid)


@kernel
def _encode_hosted(sight: Sight, out: Observation) -> None:
    """Under a freeform GM: my next step, and the roll that I am offered, as the GM ruled it."""
    own, attempt = sight.own, out.attempt
    is_rolling = sight.phase == state.SPENDING and sight.public.active == sight.seat
    if own.lacks_opening and sight.story.described and not is_rolling:
        return
    _encode_step(sight.setup, own.sheet.obsession, own.step, own.skill_set, out.own_lead)
    out.own_lead.mine = 1
    copy_struct(out.own_lead, out.leads[state.OWN_STEP])
    if not is_rolling:
        return
    copy_struct(out.own_lead, attempt)
    attempt.skilled = own.covered
    attempt.unskilled_left += scaled(not own.covered, UNITS.attempt.unskilled_left)
    if sight.story.following == state.CHALLENGE:
        # The GM's own challenge is one more step, in front of mine.
        attempt.steps_left += scaled(1, UNITS.attempt.steps_left)
        attempt.last_step = 0
        copy_struct(attempt, out.leads[state.CHALLENGE])
    elif not out.own_lead.skilled:
        attempt.unskilled_left -= scaled(1, UNITS.attempt.unskilled_left)


@kernel
def _encode_step(setup: Setup, obsession: int, step: int, skills: int, out: Lead) -> None:
    chain = setup.chains[obsession]
    danger = setup.tiers[unsigned(chain.level - 1)].wound_percent
    level, left, is_last, is_skilled, unskilled = _look_ahead(chain, step, skills)
    out.level, out.steps_left, out.last_step = level, left, is_last
    out.skilled, out.unskilled_left = is_skilled, unskilled
    out.danger = scaled(danger, UNITS.leads.danger)


@kernel
def _look_ahead(chain: Chain, step: int, skills: int) -> tuple[float, float, float, float, float]:
    covered = 0
    for each in range(MAX_LEVEL):
        covered |= (skills >> (chain.skills[each] & 63) & 1) << each
    found = _STEPS_AHEAD[unsigned(step), unsigned(chain.level), covered]
    return found[0], found[1], found[2], found[3], found[4]


@kernel
def _encode_rivals(sight: Sight, out: Observation) -> None:
    players, active, story = sight.setup.players, sight.public.active, sight.story
    leads, described, units = story.leads, story.described, UNITS.rivals
    offered = (leads[0].obsession, leads[1].obsession, leads[2].obsession, leads[3].obsession)
    richest = best_points = first = second = third = fourth = scaled(0, 1)
    seat = sight.seat
    for place in range(players - 1):
        seat, rival = to_the_left(seat, 1, players), out.rivals[place]
        purse, stats = sight.public.purses[seat], sight.opponent_stats[seat]
        favourite, least, bid = stats.favourite, purse.least, purse.last_bid
        sureness = max(stats.interest[favourite], 0)
        points = story.completions[favourite] * sight.setup.chains[favourite].level * (sureness > 0)
        most, likely = scaled(purse.most, units.most_willpower), scaled(points, units.likely_points)
        richest, best_points = max(richest, most), max(best_points, likely)
        rival.seated = 1
        rival.active = active == seat
        rival.least_willpower = scaled(least, units.least_willpower)
        rival.most_willpower = most
        rival.last_bid = scaled(bid - NO_CHOICE, units.last_bid)
        rival.likely_points = likely
        rival.sureness = scaled(sureness, units.sureness)
        if described:
            first = max(first, _encode_stats(stats, offered[0], 0, rival))
            second = max(second, _encode_stats(stats, offered[1], 1, rival))
            third = max(third, _encode_stats(stats, offered[2], 2, rival))
            fourth = max(fourth, _encode_stats(stats, offered[3], 3, rival))
    out.summary.richest, out.summary.best_points = richest, best_points
    for slot, wanted in enumerate((first, second, third, fourth)):
        out.leads[slot].wanted = wanted


@kernel
def _encode_stats(stats: OpponentStats, obsession: int, slot: int, out: Rival) -> float:
    interest = out.interest[slot] = scaled(stats.interest[obsession], UNITS.rivals.interest)
    out.bidding[slot] = scaled(stats.bidding[obsession], UNITS.rivals.bidding)
    return interest
