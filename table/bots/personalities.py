"""How bots talk. A personality never decides anything, and is never told a secret."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, Field

from johnville import configs
from johnville.engine.errors import require, shown, unknown
from johnville.engine.files import Format1, read_toml
from johnville.engine.scenes import GAP
from johnville.engine.schema import Name, Schema, Text, Texts, name_key
from johnville.table.game.people import Person


def gaps_in(line: str) -> set[str]:
    return set(GAP.findall(line))


def times_said(line: str, said: Mapping[str, int]) -> int:
    """With anything in its gaps. It goes by the words alone, which is all that a room stores."""
    return sum(said[text] for text in filter(_pattern_of(line).fullmatch, said))


@cache
def _pattern_of(line: str) -> re.Pattern[str]:
    return re.compile(".+".join(map(re.escape, GAP.split(line)[::2])))


def _may_have(*gaps: str) -> AfterValidator:
    def check(lines: Texts) -> Texts:
        for line in lines:
            has_stray_brace = {"{", "}"} & set(GAP.sub("", line))
            require(not has_stray_brace, f"{shown(line)} has a brace that is not part of a gap.")
            for gap in gaps_in(line).difference(gaps):
                raise unknown("gap", gap, gaps)
        return lines

    return AfterValidator(check)


def _holds_the_deed(frames: Texts) -> Texts:
    for frame in frames:
        require(frame.count("{deed}") == 1, f"{shown(frame)} should have {{deed}} once.")
    return frames


Frames = Annotated[Texts, _may_have("deed"), AfterValidator(_holds_the_deed)]


class Personality(Schema):
    """In a heckle, `{name}` is whom it befell, and `{thing}` is something in the GM's scene.

    A thing may be plural, and has no capital. A heckle is left out when a gap has nothing to fill
    it, such as `{bid}` when nobody bid.
    """

    name: Name
    blurb: Text
    pitch: Annotated[float, Field(ge=0, le=2)]
    rate: Annotated[float, Field(ge=0.5, le=2)]
    tries: Frames
    """Here and in the next two, `{deed}` is a phrase such as "salt the sandwich"."""

    moves_on: Frames
    copes: Frames
    asks: Frames
    """`{deed}` is a whole question."""

    hangs_back: Annotated[Texts, _may_have()]
    on_failure: Annotated[Texts, _may_have("name", "thing", "ability", "die")]
    on_success: Annotated[Texts, _may_have("name", "thing", "ability", "die")]
    on_takeover: Annotated[Texts, _may_have("name", "thing", "bid")]
    on_mishap: Annotated[Texts, _may_have("name", "thing")]
    on_big_bid: Annotated[Texts, _may_have("name", "thing", "bid")]
    on_nap: Annotated[Texts, _may_have("name", "thing")]
    on_reveal: Annotated[Texts, _may_have("name", "thing", "ability", "secret")]
    """`{secret}` is "Passion" or "Talent"."""

    on_hanging_back: Annotated[Texts, _may_have("name", "thing")]
    on_out: Annotated[Texts, _may_have("name", "thing")]
    on_scene: Annotated[Texts, _may_have("thing")]
    on_not_here: Annotated[Texts, _may_have("name", "thing")]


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
