"""An Intern's history observation: its sheet, the encounter, and the events since it acted."""

from typing import Annotated

from johnville.engine.internville import state
from johnville.engine.internville.state import AVOID, MAX_ABILITIES, PASSION, SLOTS, TALENT
from johnville.engine.internville.view import Sight, owner_of
from johnville.engine.kernel import kernel
from johnville.engine.seats import has, lowest
from johnville.engine.structs import Array, Struct, copy_bytes, unshared
from johnville.engine.tape import PAGE
from johnville.envs.core.history import Bit, Head, Maybe, Number, Seen
from johnville.envs.core.masks import spell_out


class Own(Struct):
    standing: Annotated[Bit, "My Intern is in play"]
    strikes: Annotated[Number, "My Strikes"]
    letters: Annotated[Array[Maybe], 2, "Of my Passion and my Talent; -1 until I am told"]
    kept: Annotated[
        Array[Maybe], 2, "The Passion of the Intern on my right, and the Talent of that on my left"
    ]
    picking_for: Annotated[Maybe, "While Talents are picked, the Passion's letter on my left"]
    ticks: Annotated[Array[Number], MAX_ABILITIES, "My ticks in each ability"]
    trained: Annotated[Array[Bit], MAX_ABILITIES, "It is on my sheet, perhaps with no ticks"]
    weak: Annotated[Array[Bit], MAX_ABILITIES, "It is my Weakness"]


class Offer(Struct):
    ability: Annotated[Number, "Its ability"]
    penalty: Annotated[Number, "Its penalty"]
    later: Annotated[Number, "Later encounters that its ability can overcome"]


class Table(Struct):
    active: Annotated[Maybe, "The seat whose turn it is, or -1"]
    encounters: Annotated[Number, "Encounters opened so far"]
    successes: Annotated[Number, "In this encounter"]
    failures: Annotated[Number, "In this encounter"]
    slot: Annotated[Maybe, "Of the Job being rolled for, or -1"]


class Encounter(Struct):
    needs: Annotated[Number, "Successes that overcome it"]
    stands: Annotated[Number, "Failures that lose it"]
    weight: Annotated[Number, "What it counts for"]
    jobs: Annotated[Number, "How many of the first seven offers are in use"]
    can_avoid: Annotated[Bit, "The eighth offer is in use"]
    offers: Annotated[Array[Offer], SLOTS, "Its Jobs; the last one avoids it"]


class Rules(Struct):
    length: Annotated[Number, "The number of encounters"]
    abilities: Annotated[Number, "The number of abilities"]
    letters: Annotated[Array[Number], MAX_ABILITIES, "Each ability's letter"]
    uses: Annotated[Array[Number], MAX_ABILITIES, "Encounters that each ability can overcome"]
    surprise_percent: Annotated[Number, "This and the next are the setting's pacing"]
    opening_worth: Number
    mode: Annotated[Number, "0 for `standard`, 1 for `dangerous`, 2 for `growth`"]
    untrained_choice: Annotated[Bit, "The option `untrained_setback` is `choice`"]
    extra_hard_up_to: Annotated[Number, "That option"]
    replacements: Annotated[Number, "That option"]


class History(Struct):
    head: Head
    own: Own
    table: Table
    encounter: Annotated[Encounter, "All 0 while secrets are picked, and after the end"]
    rules: Rules
    events: Annotated[Array[Seen], PAGE, "What I have seen since I last acted, oldest first"]


@kernel
def encode_history(sight: Sight, out: History) -> None:
    unshared(out)
    story = sight.story
    _encode_own(sight, out.own)
    _encode_rules(sight, out.rules)
    out.table.active = sight.public.active
    out.table.encounters = sight.public.encounters
    out.table.successes = story.successes
    out.table.failures = story.failures
    out.table.slot = story.slot
    if sight.phase >= state.INITIATIVE:
        encounter = sight.setup.adventure[story.encounter]
        out.encounter.needs = encounter.needs
        out.encounter.stands = encounter.stands
        out.encounter.weight = encounter.weight
        out.encounter.jobs = encounter.jobs
        out.encounter.can_avoid = has(encounter.slots, AVOID)
        copy_bytes(encounter.offers, out.encounter.offers)


@kernel
def _encode_own(sight: Sight, out: Own) -> None:
    seat, intern = sight.seat, sight.public.interns[sight.seat]
    out.standing = has(sight.public.standing, seat)
    out.strikes = intern.strikes
    out.letters[PASSION] = _letter_of(sight, seat, PASSION)
    out.letters[TALENT] = _letter_of(sight, seat, TALENT)
    out.kept[PASSION] = sight.kept_passion
    out.kept[TALENT] = sight.kept_talent
    out.picking_for = state.NOTHING
    if sight.phase == state.TALENTS and sight.setup.players > 1:
        owner = owner_of(seat, TALENT, sight.setup.players)
        out.picking_for = _letter_of(sight, owner, PASSION)
    copy_bytes(intern.ticks, out.ticks)
    spell_out(intern.trainings, out.trained, MAX_ABILITIES)  # type: ignore[arg-type]
    spell_out(intern.weaknesses, out.weak, MAX_ABILITIES)  # type: ignore[arg-type]


@kernel
def _letter_of(sight: Sight, seat: int, secret: int) -> int:
    candidates = sight.story.clues[seat].candidates[secret]
    return sight.setup.letters[lowest(candidates)] if candidates else state.NOTHING


@kernel
def _encode_rules(sight: Sight, out: Rules) -> None:
    setup = sight.setup
    out.length = setup.length
    out.abilities = setup.abilities
    copy_bytes(setup.letters, out.letters)
    copy_bytes(setup.uses, out.uses)
    out.surprise_percent = setup.surprise_percent
    out.opening_worth = setup.opening_worth
    out.mode = setup.mode
    out.untrained_choice = setup.untrained_choice
    out.extra_hard_up_to = setup.extra_hard_up_to
    out.replacements = setup.replacements
