"""Sheets in the players' own words, given numbers that the referee can use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from johnville.engine.dice import draw
from johnville.engine.errors import require
from johnville.engine.john import rules
from johnville.engine.john.scenario import Lines, Obsession, Scenario, Step
from johnville.engine.john.state import MAX_LEVEL, MAX_OBSESSIONS, NOTHING, John
from johnville.engine.schema import Count, Name, Schema, name_key, require_distinct

# A GM names no skill for a roll, so the story says "rolls a 4 for it".
UNNAMED_SKILL = "it"

Level = Annotated[Count, Field(ge=1, le=MAX_LEVEL)]


class WrittenObsession(Schema):
    name: Name
    level: Level


class WrittenSheet(Schema):
    skills: Annotated[tuple[Name, ...], Field(min_length=2, max_length=3)]
    obsession: Name
    level: Level
    others: Annotated[tuple[WrittenObsession, ...], Field(max_length=MAX_LEVEL - 1)] = ()
    """They count only in a game with one obsession for each level."""

    @property
    def obsessions(self) -> tuple[WrittenObsession, ...]:
        return WrittenObsession(name=self.obsession, level=self.level), *self.others

    @model_validator(mode="after")
    def _check_obsessions(self) -> Self:
        require_distinct("obsession", (each.name for each in self.obsessions))
        levels = {each.level for each in self.obsessions}
        require(len(levels) > len(self.others), "two obsessions have the same level.")
        return self

    def with_level(self, old: int, new: int) -> Self:
        """Move the obsession of one level to another. Any that was there takes its place."""
        require(any(x.level == old for x in self.obsessions), "no obsession has that level.")
        swap = {old: new, new: old}
        first, *others = (
            x.model_copy(update={"level": swap.get(x.level, x.level)}) for x in self.obsessions
        )
        return self.model_copy(update={"level": first.level, "others": tuple(others)})


@dataclass(frozen=True)
class Sheet:
    """As its own Voice spelt it. Another's spelling would tell that the two share something."""

    skills: tuple[str, ...]
    obsessions: tuple[Obsession, ...]
    """In slots: there is one, or else one for each level in turn."""

    numbers: tuple[int, ...] = ()
    """The referee's, by slot. Voices with the same obsession share one, so it counts for all."""

    own_words: tuple[str, ...] = ()
    """The skills and obsessions that were written, and not dealt."""

    def respelt(self, old: str, new: str) -> Self:
        def spelt(words: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(new if word == old else word for word in words)

        names = spelt(tuple(each.name for each in self.obsessions))
        require_distinct("skill", spelt(self.skills))
        require_distinct("obsession", names)
        pairs = zip(self.obsessions, names, strict=True)
        return replace(
            self,
            skills=spelt(self.skills),
            obsessions=tuple(each.model_copy(update={"name": name}) for each, name in pairs),
            own_words=spelt(self.own_words),
        )


def with_table_obsessions(scenario: Scenario) -> Scenario:
    every = scenario.all_obsessions[:MAX_OBSESSIONS]
    by_level = tuple(sorted(every, key=lambda obsession: obsession.level))
    return scenario.model_copy(update={"obsessions": by_level, "table_obsessions": ()})


def seat_voices(
    game: John, scenario: Scenario, written: Sequence[WrittenSheet | None], each_level: bool
) -> tuple[Scenario, list[Sheet]]:
    """Put written sheets in place of dealt ones. The scenario returned names every number."""
    sheets = [_sheet(game, seat, x, scenario, each_level) for seat, x in enumerate(written)]
    skills, obsessions = list(scenario.skills), in_numbered_order(sheets)
    keys = [(name_key(obsession.name), obsession.level) for obsession in obsessions]
    for seat, sheet in enumerate(sheets):
        places = range(seat, len(obsessions), len(sheets))
        for place in places:
            chain = game.setup.chains[place]
            chain.level = obsessions[place].level
            for index, step in enumerate(obsessions[place].steps):
                chain.skills[index] = _number_of(step.skill, skills)
                game.setup.texts[place * MAX_LEVEL + index] = place * MAX_LEVEL + index
        sheets[seat] = replace(sheet, numbers=tuple(keys.index(keys[x]) for x in places))
        numbers, own = game.voices[seat].sheet, [_number_of(x, skills) for x in sheet.skills]
        numbers.obsession = sheets[seat].numbers[0]
        numbers.skills[:] = [*own, NOTHING][: len(numbers.skills)]  # type: ignore[index, assignment]
        rules.seat_voice(game, seat, sheet.obsessions[0].level)
    named = {"skills": (*skills, UNNAMED_SKILL), "obsessions": obsessions, "lines": Lines()}
    return scenario.model_copy(update=named), sheets


def in_numbered_order(sheets: Sequence[Sheet]) -> tuple[Obsession, ...]:
    """Every seat's first slot, then every seat's second, and so on."""
    slots = zip(*(sheet.obsessions for sheet in sheets), strict=True)
    return tuple(obsession for slot in slots for obsession in slot)


def _sheet(
    game: John, seat: int, written: WrittenSheet | None, scenario: Scenario, each_level: bool
) -> Sheet:
    if written is None:
        dealt = game.voices[seat].sheet
        skills = tuple(scenario.skills[skill] for skill in dealt.skills if skill != NOTHING)
        sheet = Sheet(skills, (scenario.obsessions[dealt.obsession],))
    else:
        own = written.obsessions if each_level else written.obsessions[:1]
        obsessions = tuple(_obsession(each, written.skills[0], scenario) for each in own)
        sheet = Sheet(written.skills, obsessions, (), (*(x.name for x in own), *written.skills))
    return replace(sheet, obsessions=_one_of_each(game, sheet, scenario)) if each_level else sheet


def _obsession(written: WrittenObsession, skill: str, scenario: Scenario) -> Obsession:
    key = name_key(written.name), written.level
    authored = next((x for x in scenario.obsessions if (name_key(x.name), x.level) == key), None)
    unwritten = (Step(text="work on it", skill=skill),) * written.level
    return Obsession(name=written.name, steps=authored.steps if authored else unwritten)


def _one_of_each(game: John, sheet: Sheet, scenario: Scenario) -> tuple[Obsession, ...]:
    """A level that the sheet lacks is dealt."""
    held, names = {x.level: x for x in sheet.obsessions}, {x.name for x in sheet.obsessions}
    for level in range(1, MAX_LEVEL + 1):
        tier = [each for each in scenario.obsessions if each.level == level]
        tier = [each for each in tier if each.name not in names] or tier
        held.setdefault(level, tier[draw(game.core.deal, len(tier))])
    return tuple(held[level] for level in sorted(held))


def _number_of(skill: str, skills: list[str]) -> int:
    keys = [name_key(each) for each in (*skills, skill)]
    number = keys.index(keys[-1])
    if number == len(skills):
        skills.append(skill)
    return number
