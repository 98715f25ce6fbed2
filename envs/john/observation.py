"""What a Voice sees, as numbers. It is relative to the observer and names no content."""

from typing import Annotated

import numpy as np

from johnville.engine.john import state
from johnville.engine.john.opponent_stats import CERTAIN, MOST_BIDDING
from johnville.engine.john.state import LEADS, MAX_BEATS, MAX_LEVEL, NOTHING, OpponentStats
from johnville.engine.john.view import Sight
from johnville.engine.kernel import kernel
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import MAX_SEATS, has, to_the_left, up_to
from johnville.engine.structs import Array, Struct, copy_struct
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

# The size of each set of steps, in the unit that all counts of steps share.
_STEPS_IN = np.array(
    [steps.bit_count() / UNITS.leads.unskilled_left for steps in range(1 << MAX_LEVEL)], np.float32
)


@kernel
def encode(sight: Sight, out: Observation) -> None:
    """Fill in a zeroed observation."""
    _encode_evening(sight, out.evening)
    encode_own(sight, out.own)
    if sight.phase == state.CHOOSING:
        return
    _encode_rivals(sight, out)
    if sight.setup.freeform:
        _encode_hosted(sight, out)
    elif sight.story.described:
        own_slot = NOTHING
        for slot in range(LEADS):
            _encode_lead(sight, slot, out.leads[slot])
            is_own = sight.story.leads[slot].obsession == sight.own.sheet.obsession
            own_slot = slot if is_own else own_slot
        if own_slot != NOTHING:
            copy_struct(out.leads[own_slot], out.own_lead)
        if sight.story.following != NOTHING:
            copy_struct(out.leads[sight.story.following], out.attempt)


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
    out.level[own.level - 1] = 1
    out.three_skills = own.sheet.skills[2] != NOTHING
    unskilled = _STEPS_IN[_unskilled_steps(sight, own.sheet.obsession)]
    out.steps_covered = scaled(own.level, UNITS.own.steps_covered) - unskilled
    out.last_bid = scaled(sight.public.purses[sight.seat].last_bid - NO_CHOICE, UNITS.own.last_bid)


@kernel
def _encode_lead(sight: Sight, slot: int, out: Lead) -> None:
    _encode_step(sight, sight.story.leads[slot].obsession, sight.story.leads[slot].step, out)


@kernel
def _encode_hosted(sight: Sight, out: Observation) -> None:
    """Under a freeform GM: my next step, and the roll that I am offered, as the GM ruled it."""
    own, attempt = sight.own, out.attempt
    is_rolling = sight.phase == state.SPENDING and sight.public.active == sight.seat
    if own.lacks_opening and sight.story.described and not is_rolling:
        return
    _encode_step(sight, own.sheet.obsession, own.step, out.own_lead)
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
def _encode_step(sight: Sight, obsession: int, step: int, out: Lead) -> None:
    level, unskilled = (
        sight.setup.chains[obsession].level,
        _unskilled_steps(sight, obsession) >> step,
    )
    out.mine = obsession == sight.own.sheet.obsession
    out.level = scaled(level, UNITS.leads.level)
    out.steps_left = scaled(level - step, UNITS.leads.steps_left)
    out.last_step = level - step == 1
    out.skilled = not has(unskilled, 0)
    out.unskilled_left = _STEPS_IN[unskilled]
    out.danger = scaled(sight.setup.tiers[level - 1].wound_percent, UNITS.leads.danger)


@kernel
def _unskilled_steps(sight: Sight, obsession: int) -> int:
    """The set of an obsession's steps that the Voice lacks the skill for."""
    chain, lacking, steps = sight.setup.chains[obsession], ~sight.own.skill_set, 0
    for step in range(MAX_LEVEL):
        steps |= has(lacking, chain.skills[step]) << step
    return steps & up_to(chain.level - 1)


@kernel
def _encode_rivals(sight: Sight, out: Observation) -> None:
    # Read once and summed up in locals: any write to `out` makes the compiler read again.
    players, active, story = sight.setup.players, sight.public.active, sight.story
    leads, described = story.leads, story.described
    offered = (leads[0].obsession, leads[1].obsession, leads[2].obsession, leads[3].obsession)
    richest = best_points = first = second = third = fourth = 0
    for places in range(1, players):
        seat, rival = to_the_left(sight.seat, places, players), out.rivals[places - 1]
        purse, stats = sight.public.purses[seat], sight.opponent_stats[seat]
        favourite, most = stats.favourite, purse.most
        sureness = max(stats.interest[favourite], 0)
        points = story.completions[favourite] * sight.setup.chains[favourite].level * (sureness > 0)
        richest, best_points = max(richest, most), max(best_points, points)
        rival.seated = 1
        rival.active = active == seat
        rival.least_willpower = scaled(purse.least, UNITS.rivals.least_willpower)
        rival.most_willpower = scaled(most, UNITS.rivals.most_willpower)
        rival.last_bid = scaled(purse.last_bid - NO_CHOICE, UNITS.rivals.last_bid)
        rival.likely_points = scaled(points, UNITS.rivals.likely_points)
        rival.sureness = scaled(sureness, UNITS.rivals.sureness)
        if described:
            first = max(first, _encode_stats(stats, offered[0], 0, rival))
            second = max(second, _encode_stats(stats, offered[1], 1, rival))
            third = max(third, _encode_stats(stats, offered[2], 2, rival))
            fourth = max(fourth, _encode_stats(stats, offered[3], 3, rival))
    out.summary.richest = scaled(richest, UNITS.summary.richest)
    out.summary.best_points = scaled(best_points, UNITS.summary.best_points)
    for slot, wanted in enumerate((first, second, third, fourth)):
        out.leads[slot].wanted = scaled(wanted, UNITS.leads.wanted)


@kernel
def _encode_stats(stats: OpponentStats, obsession: int, slot: int, out: Rival) -> int:
    interest = stats.interest[obsession]
    out.interest[slot] = scaled(interest, UNITS.rivals.interest)
    out.bidding[slot] = scaled(stats.bidding[obsession], UNITS.rivals.bidding)
    return interest
