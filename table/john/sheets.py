"""Sheets in the players' own words, given numbers that the referee can use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from johnville.engine.john import rules
from johnville.engine.john.scenario import Lines, Obsession, Scenario, Step
from johnville.engine.john.state import NOTHING, John
from johnville.engine.john.view import LeadView
from johnville.engine.schema import name_key
from johnville.table.commands import Sheet

# A human GM names no skill for a roll, so the story says "rolls a 4 for it".
UNNAMED_SKILL = "it"

# All that a bot says aloud of a player's obsession. A step would give it away, or its level.
PRIVATE_DEED = "get on with a certain private project (the GM knows which)"

# The steps of an obsession in a player's own words.
_STAND_IN_STEPS = (
    "look around for what a certain private project needs",
    "get everything into position, without saying for what",
    "go through with the private project (the GM knows which)",
)


def suggestions_from(scenario: Scenario) -> dict[str, Any]:
    obsessions = [{"name": x.name, "level": x.level} for x in scenario.obsessions]
    return {"skills": scenario.skills, "obsessions": obsessions}


def seat_voices(game: John, scenario: Scenario, written: Sequence[Sheet | None]) -> Scenario:
    """Put written sheets in place of dealt ones. Returns the scenario that names them all."""
    skills, held = list(scenario.skills), list[Obsession]()
    for seat, sheet in enumerate(written):
        numbers = game.voices[seat].sheet
        obsession = _obsession_of(sheet, scenario) if sheet else None
        obsession = obsession or scenario.obsessions[numbers.obsession]
        # Voices with the same obsession share its number, so that it counts for them all.
        keys = [(name_key(each.name), each.level) for each in (*held, obsession)]
        numbers.obsession = keys.index(keys[-1])
        if numbers.obsession == len(held):
            held.append(obsession)
        if sheet:
            own = [_number_of(skill, skills) for skill in sheet.skills]
            for index, skill in enumerate([*own, NOTHING][: len(numbers.skills)]):
                numbers.skills[index] = skill
        rules.seat_voice(game, seat, obsession.level)
    for chain, obsession in zip(game.setup.chains, held, strict=False):
        chain.level = obsession.level
        for index, step in enumerate(obsession.steps):
            chain.skills[index] = _number_of(step.skill, skills)
    named = {"skills": (*skills, UNNAMED_SKILL), "obsessions": tuple(held), "lines": Lines()}
    return scenario.model_copy(update=named)


def as_written(lead: LeadView, sheet: Sheet) -> LeadView:
    """A Voice's next step in its own words, and not those of a rival who wrote the same."""
    skill = sheet.skills[0] if lead.text in _STAND_IN_STEPS else lead.skill
    own = {name_key(each): each for each in sheet.skills}
    return replace(lead, obsession=sheet.obsession, skill=own.get(name_key(skill), skill))


def _obsession_of(sheet: Sheet, scenario: Scenario) -> Obsession:
    for authored in scenario.obsessions:
        if (name_key(authored.name), authored.level) == (name_key(sheet.obsession), sheet.level):
            return authored
    steps = (Step(text=text, skill=sheet.skills[0]) for text in _STAND_IN_STEPS[-sheet.level :])
    return Obsession(name=sheet.obsession, steps=tuple(steps))


def _number_of(skill: str, skills: list[str]) -> int:
    keys = [name_key(each) for each in (*skills, skill)]
    number = keys.index(keys[-1])
    if number == len(skills):
        skills.append(skill)
    return number
