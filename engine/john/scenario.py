"""A scenario: the skills, places and obsessions that the simulated GM draws on, and its pacing."""

from operator import not_
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from johnville.engine.errors import JohnvilleError, within
from johnville.engine.john.state import MAX_LEVEL, MAX_NAPS, MAX_OBSESSIONS, MAX_SKILLS
from johnville.engine.options import BaseScenario
from johnville.engine.scenes import Deeds
from johnville.engine.schema import (
    Count,
    Name,
    Percent,
    Schema,
    Text,
    Texts,
    position_of,
    require_distinct,
)

LEAST_PER_LEVEL = 2

_PER_LEVEL = Field(min_length=MAX_LEVEL, max_length=MAX_LEVEL)

# Digests are taken of a dump, so a key that environments never have must leave no trace in one.
_TABLE_ONLY = Field(exclude_if=not_)


class Step(Schema):
    text: Text
    skill: Name
    failure: Text = "It does not work."
    deeds: Annotated[Deeds, _TABLE_ONLY] = ()
    """Ways to take this step in a scene that a human GM made up."""


class Obsession(Schema):
    name: Name
    steps: Annotated[tuple[Step, ...], Field(min_length=1, max_length=MAX_LEVEL)]
    fulfilled: Text = "It is done."

    @property
    def level(self) -> int:
        return len(self.steps)

    def without_deeds(self) -> Self:
        steps = tuple(step.model_copy(update={"deeds": ()}) for step in self.steps)
        return self.model_copy(update={"steps": steps})


Obsessions = Annotated[tuple[Obsession, ...], Field(max_length=MAX_OBSESSIONS)]


class Lines(Schema):
    dull: Texts = ("Nothing happens for ten minutes.",)
    scrape: Texts = ("John trips on the way.",)
    wound: Texts = ("That hurt.",)
    death: Texts = ("John does not get up.",)


class Pacing(Schema):
    base_beats: Annotated[
        Count,
        Field(
            ge=1,
            le=400,
            description="The number of deeds in a game, before `beats_per_voice` is added",
        ),
    ] = 4
    beats_per_voice: Annotated[
        Count, Field(ge=0, le=200, description="The number of extra deeds for each Voice")
    ] = 4
    lead_weights: Annotated[
        tuple[Annotated[Count, Field(ge=1, le=100)], ...],
        _PER_LEVEL,
        Field(description="The relative chances of dealing a lead of level 1, 2 and 3"),
    ] = (7, 5, 4)
    partway_percent: Annotated[
        Percent, Field(description="The chance that a lead starts at a random step of its chain")
    ] = 10
    dull_percent: Annotated[
        Percent, Field(description="The chance that moving on is a dull stretch")
    ] = 50
    max_naps: Annotated[
        Count,
        Field(
            ge=0, le=MAX_NAPS, description="After this many naps, there are no more dull stretches"
        ),
    ] = 3
    scrape_percent: Annotated[
        Percent,
        Field(
            description="If moving on is not dull, the chance that it hurts John without a wound"
        ),
    ] = 5
    own_lead_percent: Annotated[
        Percent,
        Field(
            description="The chance that a new scene is made to offer the obsession of the Voice "
            "that moved on"
        ),
    ] = 25
    earned_lead_percent: Annotated[
        Percent,
        Field(
            description="The chance that the new lead after a success is the obsession of the "
            "Voice that rolled"
        ),
    ] = 90
    wound_percent: Annotated[
        tuple[Percent, ...],
        _PER_LEVEL,
        Field(description="The chance that a failed step wounds John, at levels 1, 2 and 3"),
    ] = (10, 20, 25)
    fatal_wounds: Annotated[
        Count, Field(ge=1, le=8, description="The number of wounds that kill John")
    ] = 3
    willpower_cut: Annotated[
        Count,
        Field(ge=0, le=6, description="This is subtracted from every Voice's starting Willpower"),
    ] = 0
    miniature: Annotated[
        bool,
        Field(
            description="Makes the game small, for solvers. Dealt sheets have three skills and "
            "level 1, and the GM's own draws are the same in every game"
        ),
    ] = False


class Scenario(BaseScenario):
    skills: Annotated[tuple[Name, ...], Field(min_length=3, max_length=MAX_SKILLS)]
    places: Annotated[tuple[Text, ...], Field(min_length=2, max_length=200)]
    obsessions: Obsessions
    table_obsessions: Annotated[Obsessions, _TABLE_ONLY] = ()
    """More obsessions, which are dealt and suggested only under a human GM."""

    lines: Lines = Field(default_factory=Lines)
    pacing: Pacing = Field(default_factory=Pacing)

    @field_validator("obsessions")
    @classmethod
    def _sort_by_level(cls, obsessions: tuple[Obsession, ...]) -> tuple[Obsession, ...]:
        levels = [obsession.level for obsession in obsessions]
        for level in range(1, MAX_LEVEL + 1):
            if levels.count(level) < LEAST_PER_LEVEL:
                raise JohnvilleError(
                    f"at least {LEAST_PER_LEVEL} should be of level {level} (that many steps), "
                    f"not {levels.count(level)}."
                )
        return tuple(sorted(obsessions, key=lambda obsession: obsession.level))

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        require_distinct("skill", self.skills)
        require_distinct("obsession", (obsession.name for obsession in self.all_obsessions))
        for obsession in self.all_obsessions:
            with within(f"obsession {obsession.name!r}"):
                for step in obsession.steps:
                    self.skill_number(step.skill)
        return self

    @property
    def all_obsessions(self) -> tuple[Obsession, ...]:
        return (*self.obsessions, *self.table_obsessions)

    def for_environments(self) -> Self:
        obsessions = tuple(obsession.without_deeds() for obsession in self.obsessions)
        return self.model_copy(update={"obsessions": obsessions, "table_obsessions": ()})

    def skill_number(self, name: str) -> int:
        return position_of("skill", name, self.skills)

    def obsession_number(self, name: str) -> int:
        return position_of("obsession", name, (obsession.name for obsession in self.obsessions))

    def obsession_named(self, name: str) -> Obsession:
        return self.obsessions[self.obsession_number(name)]
