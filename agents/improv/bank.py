"""The shared bank of deeds, which serves both games in any genre."""

from functools import cache
from typing import Annotated

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

from johnville import configs
from johnville.engine.files import Format1, read_toml
from johnville.engine.scenes import Kind, Template, Templates, Things
from johnville.engine.schema import Schema, Texts

FOLDER = configs.FOLDER / "improv"
SKILL_GAP = "{skill}"


def _check_other_gaps(template: str, check: ValidatorFunctionWrapHandler) -> str:
    check(str(template).replace(SKILL_GAP, "skill"))
    return template


_Naming = Annotated[
    tuple[Annotated[Template, WrapValidator(_check_other_gaps)], ...], Field(min_length=1)
]
"""Templates that quote a skill as its owner wrote it."""

_Keyword = Annotated[str, Field(pattern=r"^[a-z]+\*?( [a-z]+\*?)*$")]
"""Words that match in any order and with any ending, or a stem that ends in a star."""


class Repertoire(Schema):
    names: tuple[tuple[_Keyword, ...], ...]
    """The skills that these deeds use. Each inner list holds the names of one skill."""

    suits: tuple[_Keyword, ...] = ()
    """Words of a challenge that call for such a skill."""

    deeds: Templates
    challenges: Templates = ()


class Speciality(Repertoire):
    is_typical: bool = False
    """Whether the family's deeds use this skill too."""


class Family(Repertoire):
    format: Format1
    topics: tuple[_Keyword, ...]
    """Skills that belong here, though it is a stretch to say that the deeds use them."""

    handles: tuple[Kind, ...] = ()
    """The kinds of thing in a challenge that call for such a skill."""

    manners: Texts
    """Endings that make a stand-in step a use of the skill."""

    specialities: dict[str, Speciality] = Field(default_factory=dict)


class Steps(Schema):
    prepare: Templates
    set_up: Templates
    go_for_it: Templates


class Common(Schema):
    """What belongs to no family. The file's comments say what each list is for."""

    format: Format1
    padding: tuple[_Keyword, ...]
    modifiers: tuple[_Keyword, ...]
    props: Things
    any_skill: _Naming
    any_skill_challenges: _Naming
    stretches: _Naming
    unskilled_challenges: Templates
    questions: Templates
    bearings: Texts
    exits: Templates
    searches: dict[Kind, Texts]
    steps: Steps


@cache
def common() -> Common:
    return read_toml(Common, FOLDER / "common.toml")


@cache
def families() -> dict[str, Family]:
    return {path.stem: read_toml(Family, path) for path in sorted(FOLDER.glob("families/*.toml"))}
