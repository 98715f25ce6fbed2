"""The `heuristic` Intern and its styles. It lists the die's faces, and prices each outcome."""

from typing import Annotated

from pydantic import Field

from johnville.agents.scripted import decide_rows
from johnville.engine.dice import Stream, pick
from johnville.engine.internville import state
from johnville.engine.internville.jobs import FINAL_STRIKE, TALENT_BONUS, outcome_of
from johnville.engine.internville.rules import MOST_EAGER
from johnville.engine.internville.state import AVOID, MAX_ABILITIES, SLOTS, STRIKE, TICK, WEAKNESS
from johnville.engine.kernel import entry, kernel
from johnville.engine.schema import Schema
from johnville.engine.seats import MAX_SEATS, has
from johnville.engine.structs import Array, Float64, Floats, Ints, Masks, dtype_of
from johnville.envs.core.layout import unscaled
from johnville.envs.internville import actions
from johnville.envs.internville.actions import ADJUST, EAGERNESS, HANG_BACK, JOB, SETBACK
from johnville.envs.internville.observation import UNITS, Observation, Offer

_LAYOUT = dtype_of(Observation)
_FEW_TURNS = 4


class Style(Schema):
    """Worths are in successes."""

    tick: Annotated[Float64, Field(ge=0, le=1, description="The worth of a tick")]
    tick_later: Annotated[Float64, Field(ge=0, le=1, description="More, per later encounter")]
    tick_secret: Annotated[Float64, Field(ge=0, le=2, description="More, in Talent or Passion")]
    discovery: Annotated[Float64, Field(ge=0, le=2, description="The worth of finding a secret")]
    strike: Annotated[Float64, Field(ge=0, le=2, description="The cost of a first Strike")]
    second_strike: Annotated[Float64, Field(ge=0, le=3, description="The cost of a second")]
    out: Annotated[Float64, Field(ge=0, le=5, description="The cost of the third")]
    weakness: Annotated[Float64, Field(ge=0, le=2, description="The cost of a Weakness")]
    avoiding: Annotated[Float64, Field(ge=0, le=2, description="The worth of avoiding")]
    desperation: Annotated[Float64, Field(ge=0, le=3, description="More, when nearly lost")]
    patience: Annotated[Float64, Field(ge=-1, le=1, description="The worth of hanging back")]
    deference: Annotated[Float64, Field(ge=0, le=2, description="More, per point others are ahead")]
    eagerness: Annotated[Float64, Field(ge=0, le=12, description="Bid per worth of my best Job")]


@entry
def script(seen: Floats, masks: Masks, style: Array[Style], dice: Array[Stream], out: Ints) -> None:
    decide_rows(seen, masks, style, dice, out, _LAYOUT, _decide)


@kernel
def _decide(seen: Observation, legal: int, style: Style, dice: Stream) -> int:
    if has(legal, HANG_BACK) or has(legal, EAGERNESS):
        action, best = HANG_BACK, -99.0
        for slot in range(SLOTS):
            if seen.offers[slot].possible:
                worth = _job_worth(seen, seen.offers[slot], slot == AVOID, style)
                if worth > best:
                    action, best = JOB + slot, worth
        if has(legal, EAGERNESS):
            return EAGERNESS + max(0, min(int(best * style.eagerness), MOST_EAGER))
        return action if best >= _hanging_back_worth(seen, style) else HANG_BACK
    if has(legal, ADJUST):
        worths = _outcome_worths(seen, seen.roll.job, seen.roll.slot[AVOID] > 0, style)
        action, best = ADJUST, -99.0
        for choice in range(3):
            outcome = seen.roll.outcomes[choice]
            worth = outcome.success * worths[state.SUCCESS] + outcome.learn * worths[state.LEARN]
            worth += outcome.extra_hard * worths[state.EXTRA_HARD]
            if worth > best:
                action, best = ADJUST + choice, worth
        return action
    if has(legal, SETBACK + STRIKE):
        if _strike_cost(seen, style) < _erasing_cost(seen.roll.job, style):
            return SETBACK + STRIKE
        return SETBACK + (TICK if has(legal, SETBACK + TICK) else WEAKNESS)
    return _most_useful(seen, legal, dice)


@kernel
def _job_worth(seen: Observation, offer: Offer, avoids: bool, style: Style) -> float:
    worths = _outcome_worths(seen, offer, avoids, style)
    bonus = int((offer.ticks - offer.penalty) * UNITS.offers.ticks)
    limit = int(seen.adventure.extra_hard_up_to * UNITS.adventure.extra_hard_up_to)
    total = 0.0
    for talent in range(offer.talent == 1, 1 + (offer.talent > 0)):
        chance = offer.talent if talent else 1 - offer.talent
        for die in range(1, 7):
            roll = die + bonus + TALENT_BONUS * talent
            kept = worths[outcome_of(roll, limit)]
            moved = max(worths[outcome_of(roll + 1, limit)], worths[outcome_of(roll - 1, limit)])
            total += chance * (kept + offer.passion * max(moved - kept, 0)) / 6
    unknown = offer.talent * (1 - seen.own.talent_known) + offer.passion * (
        1 - seen.own.passion_known
    )
    return total + style.discovery * unknown * offer.later


@kernel
def _outcome_worths(
    seen: Observation, offer: Offer, avoids: bool, style: Style
) -> tuple[float, float, float, float]:
    """By outcome: Extra Hard, fail, learn, success."""
    adventure, strike, erase = (
        seen.adventure,
        _strike_cost(seen, style),
        _erasing_cost(offer, style),
    )
    if adventure.growth:
        setback = erase
    elif adventure.dangerous or seen.own.strikes * UNITS.own.strikes == FINAL_STRIKE - 1:
        setback = strike
    else:
        setback = min(strike, erase) if offer.trained or adventure.untrained_choice else strike
    success = 1.0 + adventure.opening * UNITS.adventure.opening
    if avoids:
        needed = adventure.successes_needed * UNITS.adventure.successes_needed
        turns = adventure.failures_left * UNITS.adventure.failures_left
        success = style.avoiding + style.desperation * needed / turns
    return -setback, 0.0, _tick_worth(offer, style), success


@kernel
def _tick_worth(offer: Offer, style: Style) -> float:
    secret = 1 + style.tick_secret * (offer.talent + offer.passion)
    later: float = offer.later * UNITS.offers.later
    return (style.tick + style.tick_later * later) * secret


@kernel
def _erasing_cost(offer: Offer, style: Style) -> float:
    return _tick_worth(offer, style) * (1 if offer.ticks else style.weakness)


@kernel
def _strike_cost(seen: Observation, style: Style) -> float:
    strikes = unscaled(seen.own.strikes, UNITS.own.strikes, FINAL_STRIKE - 1)
    cost = (style.strike, style.second_strike, style.out)[strikes]
    # A Strike costs what is left to play for.
    this_one: float = 1 / UNITS.adventure.encounters_after
    return cost * (seen.adventure.encounters_after + this_one)


@kernel
def _hanging_back_worth(seen: Observation, style: Style) -> float:
    """Leave it to those who are readier, unless that would lose the encounter."""
    adventure, units = seen.adventure, UNITS.adventure
    if adventure.hang_backs_left * units.hang_backs_left <= 1:
        return -99.0
    lead = 0.0
    for place in range(unscaled(adventure.hang_backs_left, units.hang_backs_left, MAX_SEATS)):
        colleague = seen.colleagues[min(place, MAX_SEATS - 2)]
        lead = max(lead, (colleague.readiness - seen.own.readiness) * colleague.standing)
    points: float = lead * UNITS.colleagues.readiness
    # A lead counts for more as the turns run out, up to a limit.
    turns: float = max(adventure.failures_left * units.failures_left, _FEW_TURNS)
    return style.patience + style.deference * points / turns


@kernel
def _most_useful(seen: Observation, legal: int, dice: Stream) -> int:
    """A secret for a neighbour. Ties go at random, so that it relies on no convention."""
    first = actions.PICK_TALENT if legal >> actions.PICK_TALENT else actions.PICK_PASSION
    tied, most = legal, -1.0
    for ability in range(MAX_ABILITIES):
        if has(legal, first + ability) and seen.uses[ability] >= most:
            tied = (tied if seen.uses[ability] == most else 0) | 1 << (first + ability)
            most = seen.uses[ability]
    return pick(dice, tied)
