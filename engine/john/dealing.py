"""The simulated GM's random draws: sheets, scenes and leads. `odds` has their probabilities."""

import numpy as np

from johnville.engine.dice import Stream, draw, happens
from johnville.engine.events import emit
from johnville.engine.john import rules, state
from johnville.engine.john.state import LEADS, MAX_LEVEL, NOTHING, John, Setup
from johnville.engine.kernel import kernel
from johnville.engine.seats import has
from johnville.engine.structs import unsigned

# A build is a number of skills and a level. Kernels know it by its place here.
BUILDS = [(skills, level) for skills in (2, 3) for level in range(1, MAX_LEVEL + 1)]
BUILD_COUNT = len(BUILDS)
MINIATURE_BUILD = BUILDS.index((3, 1))
_BUILDS = np.array(BUILDS)


@kernel
def deal_sheet(game: John, seat: int) -> None:
    """One skill comes from the obsession's own chain, and the rest at random."""
    setup, deal, sheet = game.setup, game.core.deal, game.voices[seat].sheet
    build = MINIATURE_BUILD if setup.miniature else draw(deal, BUILD_COUNT)
    if setup.chosen_sheets:
        build = game.core.now.choice[seat]
    skills, level = _BUILDS[build, 0], _BUILDS[build, 1]
    sheet.obsession = _obsession_of_level(setup, deal, level)
    first = setup.chains[sheet.obsession].skills[draw(deal, level)]
    second = draw(deal, setup.skills - 1)
    second += second >= first
    third = draw(deal, setup.skills - 2)
    third += third >= min(first, second)
    third += third >= max(first, second)
    sheet.skills[0] = first
    sheet.skills[1] = second
    sheet.skills[2] = third if skills == 3 else NOTHING
    rules.seat_voice(game, seat, level)


@kernel
def hand_over_sheet(game: John, seat: int) -> None:
    given, sheet = game.given_sheets[seat], game.voices[seat].sheet
    sheet.obsession = given.obsession
    for index, skill in enumerate(given.skills):
        sheet.skills[index] = skill
    rules.seat_voice(game, seat, game.setup.chains[sheet.obsession].level)


@kernel
def move_to_scene(game: John, seat: int) -> None:
    """A Voice that moves on may find its own obsession among the new leads."""
    finds_own = happens(game.core.narrator, game.setup.own_lead_percent)
    set_scene(game, game.voices[seat].sheet.obsession if finds_own else NOTHING)


@kernel
def set_scene(game: John, sought: int) -> None:
    """A new place with new leads, among them `sought` unless that is NOTHING."""
    story, narrator = game.story, game.core.narrator
    change_place(game)
    emit(game.core.log, state.SCENE, story.place)
    sought_slot = NOTHING if sought == NOTHING else draw(narrator, LEADS)
    taken = 0 if sought == NOTHING else 1 << sought
    for slot in range(LEADS):
        obsession = sought if slot == sought_slot else _obsession_outside(game, taken)
        taken |= 1 << obsession
        _offer(game, slot, obsession)


@kernel
def change_place(game: John) -> None:
    game.story.described = True
    elsewhere = draw(game.core.narrator, game.setup.places - 1)
    game.story.place = elsewhere + (elsewhere >= game.story.place)


@kernel
def replace_lead(game: John, seat: int, slot: int, success: bool) -> None:
    """A success may earn the Voice its own obsession, unless that is on offer already."""
    is_earned = success and happens(game.core.narrator, game.setup.earned_lead_percent)
    own, taken = game.voices[seat].sheet.obsession, 0
    for other in range(LEADS):
        taken |= 1 << game.story.leads[other].obsession
    is_found = is_earned and not has(taken, own)
    _offer(game, slot, own if is_found else _obsession_outside(game, taken))


@kernel
def _offer(game: John, slot: int, obsession: int) -> None:
    lead, narrator = game.story.leads[unsigned(slot)], game.core.narrator
    partway = happens(narrator, game.setup.partway_percent)
    lead.obsession = obsession
    lead.step = draw(narrator, game.setup.chains[lead.obsession].level) * partway
    emit(game.core.log, state.LEAD, slot, obsession, lead.step)


@kernel
def _obsession_outside(game: John, taken: int) -> int:
    """Drawn from the whole catalogue, so that the offer tells nothing of any sheet."""
    tiers, narrator = game.setup.tiers, game.core.narrator
    easy, middling = tiers[0].weight, tiers[0].weight + tiers[1].weight
    while True:
        ticket = draw(narrator, middling + tiers[2].weight)
        level = 1 + (ticket >= easy) + (ticket >= middling)
        obsession = _obsession_of_level(game.setup, narrator, level)
        if not has(taken, obsession):
            return obsession


@kernel
def _obsession_of_level(setup: Setup, stream: Stream, level: int) -> int:
    tier = setup.tiers[unsigned(level - 1)]
    return tier.first + draw(stream, tier.members)
