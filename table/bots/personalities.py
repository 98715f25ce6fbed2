"""How bots talk. A personality never decides anything, and is never told a secret."""

from functools import cache
from typing import Annotated

from pydantic import Field

from johnville import configs
from johnville.engine.files import Format1, read_toml
from johnville.engine.schema import Name, Schema, Text, Texts, name_key
from johnville.table.game.people import Person


class Personality(Schema):
    name: Name
    blurb: Text
    pitch: Annotated[float, Field(ge=0, le=2)]
    rate: Annotated[float, Field(ge=0.5, le=2)]
    tries: Texts
    """`{deed}` stands for what is tried."""

    moves_on: Texts
    copes: Texts
    asks: Texts = ("{deed}",)
    hangs_back: Texts = ("I will hang back.",)
    on_failure: Texts
    on_success: Texts
    on_takeover: Texts
    on_mishap: Texts


class _Cast(Schema):
    format: Format1
    personalities: tuple[Personality, ...]


@cache
def personalities() -> tuple[Personality, ...]:
    return read_toml(_Cast, configs.FOLDER / "personalities.toml").personalities


def personality_of(person: Person) -> Personality:
    """A bot's own, or for one that minds a player's seat, a borrowed one."""
    cast = personalities()
    own = (each for each in cast if name_key(each.name) == name_key(person.name))
    return next(own, cast[-person.id % len(cast)])
