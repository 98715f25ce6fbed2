"""Sheets in the players' own words, given numbers that the referee can use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from johnville.engine.john import rules
from johnville.engine.john.scenario import Lines, Obsession, Scenario, Step
from johnville.engine.john.state import MAX_LEVEL, MAX_OBSESSIONS, NOTHING, John
from johnville.engine.schema import Count, Name, Schema, name_key

# A GM names no skill for a roll, so the story says "rolls a 4 for it".
UNNAMED_SKILL = "it"


class WrittenSheet(Schema):
    skills: Annotated[tuple[Name, ...], Field(min_length=2, max_length=3)]
    obsession: Name
    level: Annotated[Count, Field(ge=1, le=MAX_LEVEL)]


@dataclass(frozen=True)
class Sheet:
    """As its own Voice spelt it. Another's spelling would tell that the two share something."""

    skills: tuple[str, ...]
    obsession: Obsession


def with_table_obsessions(scenario: Scenario) -> Scenario:
    every = scenario.all_obsessions[:MAX_OBSESSIONS]
    by_level = tuple(sorted(every, key=lambda obsession: obsession.level))
    return scenario.model_copy(update={"obsessions": by_level, "table_obsessions": ()})


def seat_voices(
    game: John, scenario: Scenario, written: Sequence[WrittenSheet | None]
) -> tuple[Scenario, list[Sheet]]:
    """Put written sheets in place of dealt ones. The scenario returned names every number."""
    sheets = [_sheet(game, seat, each, scenario) for seat, each in enumerate(written)]
    skills = list(scenario.skills)
    # Voices with the same obsession share its number, so that it counts for them all.
    keys = [(name_key(sheet.obsession.name), sheet.obsession.level) for sheet in sheets]
    for seat, sheet in enumerate(sheets):
        numbers, chain = game.voices[seat].sheet, game.setup.chains[seat]
        numbers.obsession, chain.level = keys.index(keys[seat]), sheet.obsession.level
        for index, step in enumerate(sheet.obsession.steps):
            chain.skills[index] = _number_of(step.skill, skills)
            game.setup.texts[seat * MAX_LEVEL + index] = seat * MAX_LEVEL + index
        own = [_number_of(skill, skills) for skill in sheet.skills]
        numbers.skills[:] = [*own, NOTHING][: len(numbers.skills)]  # type: ignore[index, assignment]
        rules.seat_voice(game, seat, sheet.obsession.level)
    obsessions = tuple(sheet.obsession for sheet in sheets)
    named = {"skills": (*skills, UNNAMED_SKILL), "obsessions": obsessions, "lines": Lines()}
    return scenario.model_copy(update=named), sheets


def _sheet(game: John, seat: int, written: WrittenSheet | None, scenario: Scenario) -> Sheet:
    if written is None:
        dealt = game.voices[seat].sheet
        skills = tuple(scenario.skills[skill] for skill in dealt.skills if skill != NOTHING)
        return Sheet(skills, scenario.obsessions[dealt.obsession])
    key = name_key(written.obsession), written.level
    authored = next((x for x in scenario.obsessions if (name_key(x.name), x.level) == key), None)
    unwritten = (Step(text="work on it", skill=written.skills[0]),) * written.level
    steps = authored.steps if authored else unwritten
    return Sheet(written.skills, Obsession(name=written.obsession, steps=steps))


def _number_of(skill: str, skills: list[str]) -> int:
    keys = [name_key(each) for each in (*skills, skill)]
    number = keys.index(keys[-1])
    if number == len(skills):
        skills.append(skill)
    return number
