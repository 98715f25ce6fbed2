"""Scenario files at the limits: the largest that loads, and one ten times the usual length."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import tomli_w

from johnville.engine.internville.state import (
    MAX_ABILITIES,
    MAX_ENCOUNTERS,
    MAX_JOBS,
    MAX_NEEDS,
    MAX_STANDS,
)
from johnville.engine.john.state import MAX_OBSESSIONS, MAX_SKILLS
from johnville.envs.config import Config

_LONGEST_LIST, _LONGEST_NAME, _LONGEST_TEXT = 200, 100, 1000

Keys = dict[str, Any]


def write_shapes(config: Config, folder: Path) -> Iterator[tuple[str, Path]]:
    """Each shape's name and file. A game that has none listed here is timed without them."""
    for shape, rewrite in _SHAPES.get(config.game.name, {}).items():
        keys, path = config.scenario.model_dump(exclude_none=True), folder / f"{shape}.toml"
        rewrite(keys)
        path.write_text(tomli_w.dumps(keys), "utf-8")
        yield shape, path


def _enlarge_john(keys: Keys) -> None:
    keys["skills"] = [*keys["skills"], *_words(MAX_SKILLS - len(keys["skills"]), _LONGEST_NAME)]
    keys["places"] = _words(_LONGEST_LIST, _LONGEST_TEXT)
    keys["obsessions"] = _renamed(keys["obsessions"], MAX_OBSESSIONS)
    # Any more, and the file would be over its limit.
    keys["lines"] = dict.fromkeys(keys["lines"], keys["places"][:150])


def _enlarge_internville(keys: Keys) -> None:
    abilities, [text] = _words(MAX_ABILITIES, _LONGEST_NAME), _words(1, _LONGEST_TEXT)
    avoid, *jobs = ({"ability": each, "text": text} for each in abilities[: MAX_JOBS + 1])
    keys["abilities"], keys["interns"] = abilities, _words(_LONGEST_LIST, _LONGEST_NAME)
    keys["encounters"] = _renamed([{"text": text, "jobs": jobs, "avoid": avoid}], MAX_ENCOUNTERS)


def _lengthen_john(keys: Keys) -> None:
    pacing = keys["pacing"]
    pacing["base_beats"] *= 10
    pacing["beats_per_voice"] *= 10
    pacing["wound_percent"] = [0, 0, 0]


def _lengthen_internville(keys: Keys) -> None:
    longest = [{**x, "needs": MAX_NEEDS, "stands": MAX_STANDS} for x in keys["encounters"]]
    keys["encounters"] = _renamed(longest, MAX_ENCOUNTERS)
    keys["pacing"]["opening_worth"] = 1
    keys["options"] = {**keys["options"], "mode": "growth"}


def _words(count: int, length: int) -> list[str]:
    return [f"Number {number}{' and so on' * length}"[:length] for number in range(count)]


def _renamed(entries: list[Keys], count: int) -> list[Keys]:
    repeated, names = islice(cycle(entries), count), _words(count, _LONGEST_NAME)
    return [{**entry, "name": name} for entry, name in zip(repeated, names, strict=True)]


_SHAPES = {
    "john": {"largest": _enlarge_john, "long": _lengthen_john},
    "internville": {"largest": _enlarge_internville, "long": _lengthen_internville},
}
