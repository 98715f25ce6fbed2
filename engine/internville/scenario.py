"""A setting: its abilities, and the adventure that the simulated Boss runs."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from johnville import configs
from johnville.engine.errors import within
from johnville.engine.files import Format1, read_toml
from johnville.engine.internville import state
from johnville.engine.options import BaseScenario
from johnville.engine.schema import (
    Count,
    Name,
    Percent,
    Schema,
    Text,
    Texts,
    name_key,
    position_of,
    require_distinct,
)

LEAST_ABILITIES = 6

ToneName = Literal["absurd", "slapstick", "dark-comedy", "coming-of-age", "unlikely-heroism"]
Needs = Annotated[Count, Field(ge=1, le=state.MAX_NEEDS)]


class Job(Schema):
    ability: Name
    text: Text
    penalty: Annotated[Count, Field(ge=0, le=state.MAX_PENALTY)] = 0


class Encounter(Schema):
    name: Name
    text: Text
    jobs: Annotated[tuple[Job, ...], Field(min_length=1, max_length=state.MAX_JOBS)]
    avoid: Job | None = None
    needs: Needs | None = None
    stands: Annotated[Count, Field(ge=1, le=state.MAX_STANDS)] | None = None
    surprise: Text = "It is harder than it looked."
    overcome: Text = "The Interns prevail."
    avoided: Text = "The Interns find a way round."
    lost: Text = "The Interns give it up."

    @property
    def offers(self) -> dict[int, Job]:
        """Its Jobs and the way to avoid it, by slot."""
        return dict(enumerate(self.jobs)) | ({state.AVOID: self.avoid} if self.avoid else {})


class Lines(Schema):
    discouragement: Texts = ("A shopkeeper mentions that the stall next door is for rent.",)
    heroes: Texts = ("The real heroes pass by, and do not look down.",)
    twist: Text = "The real heroes are out of action. Only the Interns can Save the Day."
    saved: Text = "The Day is Saved."
    unsaved: Text = "The Day will have to be Saved by someone else."


class Pacing(Schema):
    needs: Annotated[
        Needs, Field(description="The number of successes that overcome an encounter")
    ] = 4
    finale_needs: Annotated[
        Needs, Field(description="The number of successes that overcome the finale")
    ] = 6
    opening_worth: Annotated[
        Needs, Field(description="A success on an encounter's first turn counts as this many")
    ] = 4
    base_stands: Annotated[
        Count,
        Field(
            ge=1,
            le=40,
            description="The number of turns without a success that lose an encounter, before "
            "`stands_per_intern` is added",
        ),
    ] = 3
    stands_per_intern: Annotated[
        Count, Field(ge=0, le=10, description="The number of extra such turns for each seat")
    ] = 2
    surprise_percent: Annotated[
        Percent,
        Field(
            description="The chance that the Job on an encounter's first turn has a surprise "
            "penalty of 1"
        ),
    ] = 35


class Scenario(BaseScenario):
    tone: ToneName = "slapstick"
    abilities: Annotated[
        tuple[Name, ...], Field(min_length=LEAST_ABILITIES, max_length=state.MAX_ABILITIES)
    ]
    interns: Annotated[tuple[Name, ...], Field(min_length=1, max_length=200)] = ("Intern",)
    encounters: Annotated[
        tuple[Encounter, ...], Field(min_length=1, max_length=state.MAX_ENCOUNTERS)
    ]
    lines: Lines = Field(default_factory=Lines)
    pacing: Pacing = Field(default_factory=Pacing)

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        require_distinct("ability", self.abilities)
        require_distinct("Intern", self.interns)
        for encounter in self.encounters:
            named = [job.ability for job in encounter.offers.values()]
            with within(f"encounter {encounter.name!r}"):
                require_distinct("ability", named)
                for name in named:
                    self.ability_number(name)
        return self

    def ability_number(self, name: str) -> int:
        return position_of("ability", name, self.abilities)

    def encounter_named(self, name: str) -> Encounter | None:
        return next((x for x in self.encounters if name_key(x.name) == name_key(name)), None)

    def intern_name(self, first: int, number: int) -> str:
        """A name for each of a game's Interns, numbered once the list has run out."""
        lap, name = number // len(self.interns), self.interns[(first + number) % len(self.interns)]
        return f"{name} {lap + 1}" if lap else name


@lru_cache(1024)
def first_letter(name: str) -> str:
    """The clue to a secret: its first letter or digit, in any script, as a capital."""
    return next((character for character in name if character.isalnum()), name[0]).upper()


def namesakes(name: str, abilities: Iterable[str]) -> int:
    """The set of `abilities` that have the same first letter as `name`."""
    letters = map(first_letter, abilities)
    return sum(1 << x for x, letter in enumerate(letters) if letter == first_letter(name))


class Tone(Schema):
    """Lines for each turn of fortune. `{name}` stands for the Intern."""

    success: Texts
    fail: Texts
    learn: Texts
    extra_hard: Texts
    strike: Texts
    out: Texts


class _Tones(Schema):
    format: Format1
    tones: dict[ToneName, Tone]


@cache
def tone_named(name: ToneName) -> Tone:
    return read_toml(_Tones, configs.FOLDER / "internville" / "tones.toml").tones[name]
