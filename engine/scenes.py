"""A scene as a list of things, and deeds with gaps that those things fill."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from johnville.engine.errors import JohnvilleError, shown, unknown
from johnville.engine.schema import Name, Schema, Text

Kind = Literal["person", "animal", "food", "vehicle", "object", "place"]
KINDS: tuple[Kind, ...] = get_args(Kind)

MAX_THINGS = 12
MAX_GAPS = 2

GAP = re.compile(r"\{([^{}]*)\}")
"""`{person}` takes a thing of that kind, and `{food|object}` a thing of either."""


class Thing(Schema):
    name: Name
    """As it stands in the middle of a sentence: "the furious bride", or "Dave"."""

    kind: Kind


Things = Annotated[tuple[Thing, ...], Field(max_length=MAX_THINGS)]


def gaps_of(template: str) -> list[list[str]]:
    """The kinds that each gap takes."""
    return [[kind.strip() for kind in gap.lower().split("|")] for gap in GAP.findall(template)]


def _check_gaps(template: str) -> str:
    gaps = gaps_of(template)
    if {"{", "}"} & set(GAP.sub("", template)):
        raise JohnvilleError(f"{shown(template)} has a brace that is not part of a gap.")
    if len(gaps) > MAX_GAPS:
        raise JohnvilleError(f"{shown(template)} has more than {MAX_GAPS} gaps.")
    for kind in (kind for gap in gaps for kind in gap if kind not in KINDS):
        raise unknown("kind of thing", kind, KINDS)
    return template


Template = Annotated[Text, AfterValidator(_check_gaps)]
"""The words that follow "John tries to", such as "sell {vehicle} to {person}"."""

Templates = Annotated[tuple[Template, ...], Field(max_length=200)]


def _as_a_phrase(template: str) -> str:
    """People write a deed as a sentence, but it is said in the middle of one."""
    if not template[1:2].isupper():
        template = template[0].lower() + template[1:]
    return re.sub(r"(?<=[^. ])\.$", "", template)


Deeds = Annotated[
    tuple[Annotated[Template, AfterValidator(_as_a_phrase)], ...], Field(max_length=200)
]
"""The templates that a scenario's author writes."""
