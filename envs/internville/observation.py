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
from johnville.engine.structs import Array, Struct, copy_struct
from johnville.envs.core.layout import Flag, Range, Share, scaled

Quarters = Annotated[float, np.float32, Range(0, MAX_ENCOUNTERS / 4)]
Bonus = Annotated[float, np.float32, Range(-1, 4)]
Tally = Annotated[float, np.float32, Range(0, MAX_ENCOUNTERS * MAX_NEEDS / 8)]

_ONE_IN = np.array([0, *(1 / size for size in range(1, MAX_ABILITIES + 1))], np.float32)


class Adventure(Struct):
    phase: Annotated[
        Array[Flag], 6, "One-hot: Passions, Talents, initiative, acting, adjusting, setback"
    ]
    players: Annotated[Share, "Seats / 8"]
    standing: Annotated[Share, "Interns in play / 8"]
    encounters_after: Annotated[Quarters, "Encounters after this one / 4"]
    finale: Annotated[Flag, "This is the last encounter"]
    successes_needed: Annotated[Quarters, "Successes still needed / 4"]
    failures_left: Annotated[
        float, np.float32, Range(0, MAX_STANDS / 8), "Turns without a success until it is lost / 8"
    ]
    hang_backs_left: Annotated[Share, "Hang-backs in a row until it is lost / 8"]
    opening: Annotated[Share, "On an encounter's first turn, the extra successes at stake / 8"]
    surprise: Annotated[Share, "The chance that the next Job meets an unseen penalty"]
    dangerous: Annotated[Flag, "The mode is `dangerous`"]
    growth: Annotated[Flag, "The mode is `growth`"]
    untrained_choice: Annotated[Flag, "The option `untrained_setback` is `choice`"]
    extra_hard_up_to: Annotated[Share, "That option / 8"]


class Colleague(Struct):
    standing: Annotated[Flag, "Its Intern is in play"]
    active: Annotated[Flag, "It is its turn"]
    strikes: Annotated[Share, "Its Strikes / 4"]
    readiness: Annotated[Bonus, "Its best bonus for overcoming this encounter, as all know it / 4"]
    talent_known: Annotated[Flag, "Its Talent is revealed"]
    passion_known: Annotated[Flag, "Its Passion is revealed"]
    successes: Annotated[Tally, "The seat's successes / 8"]
    replacements: Annotated[Share, "The seat's spare Interns / 8"]
    last_bid: Annotated[Share, "(Its last eagerness + 1) / 4; 0 if it made no bid"]


class Offer(Struct):
    possible: Annotated[Flag, "There is such a Job, and it is not my Weakness"]
    penalty: Annotated[Share, "Its penalty / 4"]
    ticks: Annotated[Quarters, "My ticks in its ability / 4"]
    trained: Annotated[Flag, "That Training is on my sheet, perhaps with no ticks"]
    talent: Annotated[Share, "The chance that it is my Talent, from the letter and what I tried"]
    passion: Annotated[Share, "The same for my Passion"]
    later: Annotated[Quarters, "Later encounters that its ability can overcome / 4"]


class Outcome(Struct):
    success: Annotated[Flag, "It succeeds"]
    learn: Annotated[Flag, "It earns a tick"]
    extra_hard: Annotated[Flag, "It Fails Extra Hard"]


class Roll(Struct):
    job: Annotated[Offer, "The Job that awaits my adjustment or setback"]
    slot: Annotated[Array[Flag], SLOTS, "Which one it is, one-hot"]
    outcomes: Annotated[Array[Outcome], 3, "If the roll is kept, moved up, moved down"]


class Kept(Struct):
    ability: Annotated[Share, "(Its place in the setting + 1) / 16; 0 if I keep none"]
    applies: Annotated[Flag, "It can overcome this encounter"]


class Observation(Struct):
    adventure: Adventure
    own: Annotated[Colleague, "Myself"]
    sealed: Annotated[Quarters, "(My answer in the open round + 1) / 4; 0 until I give it"]
    first_intern: Annotated[Flag, "I have not been replaced"]
    offers: Annotated[Array[Offer], SLOTS, "The encounter's Jobs; the last one avoids it"]
    roll: Roll
    kept: Annotated[
        Array[Kept], 2, "The Passion of the Intern on my right, and the Talent of that on my left"
    ]
    uses: Annotated[
        Array[Quarters],
        MAX_ABILITIES,
        "While picking: encounters that each ability can overcome / 4",
    ]
    colleagues: Annotated[Array[Colleague], MAX_SEATS - 1, "Leftwards from me"]


@kernel
def encode(sight: Sight, out: Observation) -> None:
    """Fill in a zeroed observation."""
    setup, story = sight.setup, sight.story
    _encode_adventure(sight, out.adventure)
    _encode_colleague(sight, sight.seat, out.own)
    for places in range(1, setup.players):
        seat = to_the_left(sight.seat, places, setup.players)
        _encode_colleague(sight, seat, out.colleagues[places - 1])
    out.sealed = scaled(sight.own_choice - NO_CHOICE, 4)
    out.first_intern = sight.public.seats[sight.seat].interns == 1
    out.kept[PASSION].ability = scaled(sight.kept_passion - NOTHING, MAX_ABILITIES)
    out.kept[TALENT].ability = scaled(sight.kept_talent - NOTHING, MAX_ABILITIES)
    if sight.phase < state.INITIATIVE:
        for ability in range(setup.abilities):
            out.uses[ability] = scaled(setup.uses[ability], 4)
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
    out.players = scaled(setup.players, 8)
    out.standing = scaled(standing, 8)
    out.encounters_after = scaled(setup.length - sight.public.encounters, 4)
    out.dangerous = setup.mode == state.DANGEROUS
    out.growth = setup.mode == state.GROWTH
    out.untrained_choice = setup.untrained_choice
    out.extra_hard_up_to = scaled(setup.extra_hard_up_to, 8)
    if sight.phase >= state.PASSIONS:
        out.phase[sight.phase - state.PASSIONS] = 1
    if sight.phase >= state.INITIATIVE:
        encounter = setup.adventure[story.encounter]
        out.finale = sight.public.encounters == setup.length
        out.successes_needed = scaled(encounter.needs - story.successes, 4)
        out.failures_left = scaled(encounter.stands - story.failures, 8)
        out.hang_backs_left = scaled(standing - story.hung_back, 8)
        out.opening = scaled((setup.opening_worth - 1) * is_opening(story), 8)
        is_ahead = is_opening(story) & (story.slot == NOTHING)
        out.surprise = scaled(setup.surprise_percent * is_ahead, 100)


@kernel
def _encode_colleague(sight: Sight, seat: int, out: Colleague) -> None:
    public = sight.public
    intern, place = public.interns[seat], public.seats[seat]
    out.standing = has(public.standing, seat)
    out.active = public.active == seat
    out.strikes = scaled(intern.strikes, 4)
    out.readiness = scaled(sight.story.clues[seat].readiness, 4)
    out.talent_known = intern.revealed[TALENT]
    out.passion_known = intern.revealed[PASSION]
    out.successes = scaled(place.successes, 8)
    out.replacements = scaled(sight.setup.replacements + 1 - place.interns, 8)
    out.last_bid = scaled(place.last_bid - NO_CHOICE, 4)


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
            seen.penalty = scaled(offer.penalty, 4)
            seen.ticks = scaled(intern.ticks[ability], 4)
            seen.trained = has(trainings, ability)
            seen.talent = talent_chance if has(talents, ability) else _ONE_IN[0]
            seen.passion = passion_chance if has(passions, ability) else _ONE_IN[0]
            seen.later = scaled(offer.later, 4)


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
