"""What an Intern sees, as numbers. It is relative to the observer and names no content."""

from typing import Annotated

import numpy as np

from johnville.engine.internville import state
from johnville.engine.internville.boss import is_opening
from johnville.engine.internville.jobs import ADJUSTMENTS, outcome_of
from johnville.engine.internville.state import (
    MAX_ABILITIES,
    MAX_ENCOUNTERS,
    MAX_NEEDS,
    MAX_STANDS,
    NOTHING,
    PASSION,
    SLOTS,
    TALENT,
)
from johnville.engine.internville.view import Sight
from johnville.engine.kernel import kernel
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import MAX_SEATS, has, size_of, to_the_left
from johnville.engine.structs import Array, Struct, copy_struct, unshared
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

Count = Annotated[float, np.float32, Scale(4, most=MAX_ENCOUNTERS)]
Bonus = Annotated[float, np.float32, Scale(4, least=-4, most=16)]
Tally = Annotated[float, np.float32, Scale(8, most=MAX_ENCOUNTERS * MAX_NEEDS)]
Turns = Annotated[float, np.float32, Scale(8, most=MAX_STANDS)]
Ability = Annotated[float, np.float32, Scale(MAX_ABILITIES)]

_ONE_IN = np.array([0, *(1 / size for size in range(1, MAX_ABILITIES + 1))], np.float32)


class Adventure(Struct):
    phase: Annotated[
        Array[Flag],
        6,
        "The phase, one-hot: picking Passions, picking Talents, initiative, acting, adjusting, "
        "setback",
    ]
    players: Annotated[Eighths, "Seats / {unit}"]
    standing: Annotated[Eighths, "Interns in play / {unit}"]
    encounters_after: Annotated[Count, "Encounters after this one / {unit}"]
    finale: Annotated[Flag, "This is the last encounter"]
    successes_needed: Annotated[Count, "Successes still needed / {unit}"]
    failures_left: Annotated[Turns, "Turns without a success before the encounter is lost / {unit}"]
    hang_backs_left: Annotated[Eighths, "Hang-backs in a row before the encounter is lost / {unit}"]
    opening: Annotated[
        Eighths, "On an encounter's first turn, the extra successes that a success earns / {unit}"
    ]
    surprise: Annotated[Percentage, "The chance that the next Job has a surprise penalty"]
    dangerous: Annotated[Flag, "The mode is `dangerous`"]
    growth: Annotated[Flag, "The mode is `growth`"]
    untrained_choice: Annotated[Flag, "The option `untrained_setback` is `choice`"]
    extra_hard_up_to: Annotated[Eighths, "The option `extra_hard_up_to` / {unit}"]


class Colleague(Struct):
    standing: Annotated[Flag, "Its Intern is in play"]
    active: Annotated[Flag, "It is its turn"]
    strikes: Annotated[Quarters, "Its Strikes / {unit}"]
    readiness: Annotated[
        Bonus, "Its best publicly known bonus for overcoming this encounter / {unit}"
    ]
    talent_known: Annotated[Flag, "Its Talent is revealed"]
    passion_known: Annotated[Flag, "Its Passion is revealed"]
    successes: Annotated[Tally, "The seat's successes / {unit}"]
    replacements: Annotated[Eighths, "The seat's spare Interns / {unit}"]
    last_bid: Annotated[Quarters, "(Its last eagerness + 1) / {unit}; 0 if it made no bid"]


class Offer(Struct):
    possible: Annotated[Flag, "There is such a Job, and it is not my Weakness"]
    penalty: Annotated[Quarters, "Its penalty / {unit}"]
    ticks: Annotated[Count, "My ticks in its ability / {unit}"]
    trained: Annotated[Flag, "That Training is on my sheet, perhaps with no ticks"]
    talent: Annotated[
        Share, "The chance that it is my Talent, given the letter and my earlier Jobs"
    ]
    passion: Annotated[Share, "The chance that it is my Passion, given the same"]
    later: Annotated[Count, "Later encounters that its ability can overcome / {unit}"]


class Outcome(Struct):
    success: Annotated[Flag, "It succeeds"]
    learn: Annotated[Flag, "It earns a tick"]
    extra_hard: Annotated[Flag, "It Fails Extra Hard"]


class Roll(Struct):
    job: Annotated[Offer, "The Job for which I must choose an adjustment or a setback"]
    slot: Annotated[Array[Flag], SLOTS, "Which Job it is, one-hot"]
    outcomes: Annotated[
        Array[Outcome], 3, "The outcome if I keep the roll, move it up, or move it down"
    ]


class Kept(Struct):
    ability: Annotated[
        Ability, "(Its index in the setting's abilities + 1) / {unit}; 0 if I keep none"
    ]
    applies: Annotated[Flag, "It can overcome this encounter"]


class Observation(Struct):
    adventure: Adventure
    own: Annotated[Colleague, "Myself"]
    sealed: Annotated[Count, "(My answer in the open round + 1) / {unit}; 0 until I give it"]
    first_intern: Annotated[Flag, "I have not been replaced"]
    offers: Annotated[
        Array[Offer], SLOTS, "The encounter's Jobs. The last one avoids the encounter"
    ]
    roll: Roll
    kept: Annotated[
        Array[Kept],
        2,
        "The secrets that I keep: my right neighbour's Passion, and my left neighbour's Talent",
    ]
    uses: Annotated[
        Array[Count],
        MAX_ABILITIES,
        "While secrets are picked, the encounters that each ability can overcome / {unit}",
    ]
    colleagues: Annotated[Array[Colleague], MAX_SEATS - 1, "The other seats, starting on my left"]


UNITS = units_of(Observation)


@kernel
def encode(sight: Sight, out: Observation) -> None:
    """Fill in a zeroed observation."""
    unshared(out)
    setup, story = sight.setup, sight.story
    _encode_adventure(sight, out.adventure)
    _encode_colleague(sight, sight.seat, out.own)
    for places in range(1, setup.players):
        seat = to_the_left(sight.seat, places, setup.players)
        _encode_colleague(sight, seat, out.colleagues[places - 1])
    out.sealed = scaled(sight.own_choice - NO_CHOICE, UNITS.sealed)
    out.first_intern = sight.public.seats[sight.seat].interns == 1
    out.kept[PASSION].ability = scaled(sight.kept_passion - NOTHING, UNITS.kept.ability)
    out.kept[TALENT].ability = scaled(sight.kept_talent - NOTHING, UNITS.kept.ability)
    if sight.phase < state.INITIATIVE:
        for ability in range(setup.abilities):
            out.uses[ability] = scaled(setup.uses[ability], UNITS.uses)
        return
    encounter = setup.adventure[story.encounter]
    _encode_offers(sight, out.offers)
    out.kept[PASSION].applies = has(encounter.abilities << 1, sight.kept_passion - NOTHING)
    out.kept[TALENT].applies = has(encounter.abilities << 1, sight.kept_talent - NOTHING)
    if story.slot != NOTHING and sight.public.active == sight.seat:
        _encode_roll(sight, out)


@kernel
def _encode_adventure(sight: Sight, out: Adventure) -> None:
    setup, story, standing = sight.setup, sight.story, size_of(sight.public.standing)
    units = UNITS.adventure
    out.players = scaled(setup.players, units.players)
    out.standing = scaled(standing, units.standing)
    out.encounters_after = scaled(setup.length - sight.public.encounters, units.encounters_after)
    out.dangerous = setup.mode == state.DANGEROUS
    out.growth = setup.mode == state.GROWTH
    out.untrained_choice = setup.untrained_choice
    out.extra_hard_up_to = scaled(setup.extra_hard_up_to, units.extra_hard_up_to)
    if sight.phase >= state.PASSIONS:
        out.phase[sight.phase - state.PASSIONS] = 1
    if sight.phase >= state.INITIATIVE:
        encounter = setup.adventure[story.encounter]
        out.finale = sight.public.encounters == setup.length
        out.successes_needed = scaled(encounter.needs - story.successes, units.successes_needed)
        out.failures_left = scaled(encounter.stands - story.failures, units.failures_left)
        out.hang_backs_left = scaled(standing - story.hung_back, units.hang_backs_left)
        out.opening = scaled((setup.opening_worth - 1) * is_opening(story), units.opening)
        is_ahead = is_opening(story) & (story.slot == NOTHING)
        out.surprise = scaled(setup.surprise_percent * is_ahead, units.surprise)


@kernel
def _encode_colleague(sight: Sight, seat: int, out: Colleague) -> None:
    public, units = sight.public, UNITS.colleagues
    intern, place = public.interns[seat], public.seats[seat]
    out.standing = has(public.standing, seat)
    out.active = public.active == seat
    out.strikes = scaled(intern.strikes, units.strikes)
    out.readiness = scaled(sight.story.clues[seat].readiness, units.readiness)
    out.talent_known = intern.revealed[TALENT]
    out.passion_known = intern.revealed[PASSION]
    out.successes = scaled(place.successes, units.successes)
    out.replacements = scaled(sight.setup.replacements + 1 - place.interns, units.replacements)
    out.last_bid = scaled(place.last_bid - NO_CHOICE, units.last_bid)


@kernel
def _encode_offers(sight: Sight, out: Array[Offer]) -> None:
    encounter = sight.setup.adventure[sight.story.encounter]
    intern, candidates = sight.public.interns[sight.seat], sight.story.clues[sight.seat].candidates
    talents, passions = candidates[TALENT], candidates[PASSION]
    talent_chance, passion_chance = _ONE_IN[size_of(talents)], _ONE_IN[size_of(passions)]
    slots, weaknesses, trainings = encounter.slots, intern.weaknesses, intern.trainings
    for slot in range(SLOTS):
        if has(slots, slot):
            offer, seen = encounter.offers[slot], out[slot]
            ability = offer.ability
            seen.possible = not has(weaknesses, ability)
            seen.penalty = scaled(offer.penalty, UNITS.offers.penalty)
            seen.ticks = scaled(intern.ticks[ability], UNITS.offers.ticks)
            seen.trained = has(trainings, ability)
            seen.talent = talent_chance if has(talents, ability) else _ONE_IN[0]
            seen.passion = passion_chance if has(passions, ability) else _ONE_IN[0]
            seen.later = scaled(offer.later, UNITS.offers.later)


@kernel
def _encode_roll(sight: Sight, out: Observation) -> None:
    copy_struct(out.offers[sight.story.slot], out.roll.job)
    out.roll.slot[sight.story.slot] = 1
    if sight.phase == state.ADJUSTING:
        for choice, adjust in enumerate(ADJUSTMENTS):
            outcome = outcome_of(sight.public.job.total + adjust, sight.setup.extra_hard_up_to)
            out.roll.outcomes[choice].success = outcome == state.SUCCESS
            out.roll.outcomes[choice].learn = outcome == state.LEARN
            out.roll.outcomes[choice].extra_hard = outcome == state.EXTRA_HARD
