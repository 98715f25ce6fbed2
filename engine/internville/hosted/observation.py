"""What an agent has to go on under a human Boss, laid out as the encounter that it knows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from johnville.engine.internville import clues, state
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.state import MAX_TRAININGS, Internville
from johnville.engine.rounds import ask
from johnville.engine.structs import struct_at

# A secret that is on no list could be any of many words. These numbers stand for them.
_UNTHOUGHT_OF = 0b111 << MAX_TRAININGS - 3


def as_agents_know_it(hosted: HostedInternville, offers: Sequence[str]) -> NDArray[np.void]:
    """A copy of the state to observe, in which `offers` are the abilities of the Jobs."""
    states = hosted.states.copy()
    game, listed = struct_at(states), hosted.scenario.abilities
    abilities = list(dict.fromkeys([*listed, *offers]))
    _write_sheets(game, hosted, abilities)
    if not hosted.is_picking:
        _write_encounter(game, hosted, [abilities.index(name) for name in offers])
    return states


def _write_sheets(game: Internville, hosted: HostedInternville, abilities: list[str]) -> None:
    for seat, sheet in enumerate(hosted.notes.sheets):
        sheet.write_to(game.public.interns[seat], abilities)
        for secret, name in enumerate(sheet.secrets):
            candidates = sum(1 << abilities.index(x) for x in sheet.candidates(secret, abilities))
            is_listed = candidates % 2 ** len(hosted.scenario.abilities)
            is_open = candidates and not is_listed and not sheet.is_revealed(secret)
            game.story.clues[seat].candidates[secret] = candidates | _UNTHOUGHT_OF * bool(is_open)
            number = abilities.index(name) if name in abilities else MAX_TRAININGS
            game.sheets[seat].secrets[secret] = number


def _write_encounter(game: Internville, hosted: HostedInternville, abilities: list[int]) -> None:
    """Nobody knows what it will take, so the setting's pacing stands in, with a Job to go."""
    setup, story, notes, setting = game.setup, game.story, hosted.notes, hosted.scenario
    encounter, standing, opened = setup.adventure[0], len(hosted.standing), hosted.encounters
    setup.length = length = min(max(notes.length, opened), opened + state.MAX_ENCOUNTERS - 1)
    story.successes = min(notes.successes, encounter.needs - 1)
    story.failures = min(notes.failures, encounter.stands - 1)
    story.hung_back = min(notes.hung_back, standing - 1) if notes.encounter else standing - 1
    encounter.jobs, encounter.slots = len(abilities), (1 << len(abilities)) - 1
    encounter.abilities = sum(1 << ability for ability in abilities)
    share_left = min((length - opened) / len(setting.encounters), 1)
    for slot, ability in enumerate(abilities):
        uses = setup.uses[ability] if ability < len(setting.abilities) else 0
        offer = encounter.offers[slot]
        offer.ability, offer.penalty, offer.later = ability, 0, round(uses * share_left)
    for seat in range(setup.players):
        clues.note_readiness(story.clues[seat], game.public.interns[seat], encounter)
    if hosted.phase == state.ACTING:
        ask(game.core.now, hosted.active, int(encounter.slots) << 1 | 1)
    elif hosted.phase != state.INITIATIVE:
        story.slot = 0
