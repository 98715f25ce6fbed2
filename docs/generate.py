"""Rewrite what is generated from the code's declarations: python docs/generate.py

That is the docs' reference tables, and envs/keywords.py, which shows the options to editors.
A table stands between `<!-- generated: KIND module:attribute -->` and `<!-- end -->`.
"""

import json
import pkgutil
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import johnville
from johnville.engine.events import Kind
from johnville.engine.structs import Struct, fields_of
from johnville.envs.config import AdapterOptions
from johnville.envs.core.layout import Actions, Layout, Scale
from johnville.envs.game import find_game

KEYWORDS = Path(__file__).parent.parent / "envs" / "keywords.py"

_BLOCK = re.compile(r"(<!-- generated: (\w+) (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)

_BOUNDS = {"ge": "minimum", "le": "maximum"}

Rows = Iterator[tuple[str, ...]]


def keys(schema: Any) -> Rows:
    properties = schema.model_json_schema()["properties"]
    in_sb3 = {name: f"`{each['sb3']}`" for name, each in properties.items() if "sb3" in each}
    yield "Name", *(["In SB3"] if in_sb3 else []), "Default", "Values", "Meaning"
    for name, field in schema.model_fields.items():
        if field.description:
            default = field.get_default(call_default_factory=True)
            shown = "" if field.is_required() or default is None else f"`{json.dumps(default)}`"
            alias = [in_sb3.get(name, "")] if in_sb3 else []
            values = _values(field.annotation, properties[name])
            yield f"`{name}`", *alias, shown, values, field.description


def _values(annotation: Any, limit: dict[str, Any]) -> str:
    for each in (annotation, *get_args(annotation)):
        if get_origin(each) is Literal:
            return ", ".join(f"`{value}`" for value in get_args(each))
    limit = limit.get("anyOf", [limit])[0]
    limit = limit.get("items", limit)
    limit = {_BOUNDS.get(key, key): value for key, value in limit.items()}
    return (
        f"{limit['minimum']:,} to {limit['maximum']:,}"
        if {"minimum", "maximum"} <= {*limit}
        else ""
    )


def actions(declared: Actions) -> Rows:
    yield "Numbers", "Names"
    for _, group in groupby(enumerate(declared.names), lambda pair: re.sub(r"\d+", "", pair[1])):
        (first, name), *rest = group
        last, last_name = rest[-1] if rest else (None, "")
        yield (
            (f"{first} to {last}", f"`{name}` to `{last_name}`")
            if rest
            else (f"{first}", f"`{name}`")
        )


def features(struct: type[Struct]) -> Rows:
    yield "Columns", "Name", "Meaning"
    yield from _features(struct, "", 0, {})


def state(struct: type[Struct]) -> Rows:
    """It starts with a seat's observation, which the game's own page spells out."""
    _, observation, _, _ = next(fields_of(struct))
    yield "Columns", "Name", "Meaning"
    yield from _features(struct, "", 0, {observation: "features"})


def kinds(declared: Mapping[int, Kind]) -> Rows:
    yield "Kind", "Event", "Values", "Notes"
    for number, kind in sorted(declared.items()):
        runs = ((name, len(list(run))) for name, run in groupby(kind.values))
        values = ", ".join(f"`{name}[{n}]`" if n > 1 else f"`{name}`" for name, n in runs)
        yield f"{number}", f"`{kind.name}`", values, kind.note


def phases(declared: Mapping[int, str]) -> Rows:
    yield "Phase", *map(str, declared)
    yield "Name", *(f"`{name}`" for name in declared.values())


def _features(struct: type, prefix: str, column: int, described: dict[type, str]) -> Rows:
    """An array of blocks is spelt out once, with the columns of its first block."""
    for name, item, length, notes in fields_of(struct):
        is_block = issubclass(item, Struct)
        width = (Layout(item).size if is_block else 1) * (length or 1)
        columns = f"{column} to {column + width - 1}" if width > 1 else f"{column}"
        label = f"{prefix}{name}{f'[{length}]' if length else ''}"
        meaning = notes[-1] if notes and isinstance(notes[-1], str) else ""
        if not is_block and isinstance(notes[1], Scale):
            meaning = meaning.format(unit=notes[1].unit)
        if item in described:
            meaning += f". Laid out as `{described[item]}`"
        yield columns, f"**`{label}`**" if is_block else f"`{label}`", meaning
        if is_block and item not in described:
            described[item] = f"{prefix}{name}{'[0]' if length else ''}"
            yield from _features(item, f"{described[item]}.", column, described)
        column += width


def regenerated(page: str) -> str:
    def table(match: re.Match[str]) -> str:
        makers = {x.__name__: x for x in (keys, actions, features, state, kinds, phases)}
        heading, *rows = makers[match[2]](pkgutil.resolve_name(match[3]))
        lines = (heading, ["---"] * len(heading), *rows)
        return match[1] + "".join(f"| {' | '.join(line)} |\n" for line in lines) + match[4]

    return _BLOCK.sub(table, page)


_KEYWORDS_HEAD = '''"""The keywords of the environments, for editors and type checkers.

Generated from the option models by `python docs/generate.py`. Do not edit.
"""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypedDict
'''


def keywords_module() -> str:
    games = {game: find_game(game).options for game in johnville.GAMES}
    classes = [_typed_dict("AdapterKeywords", "TypedDict", {"": AdapterOptions})]
    for game, options in games.items():
        classes.append(_typed_dict(f"{game.title()}Keywords", "AdapterKeywords", {"": options}))
    labelled = {f"{game}: ": options for game, options in games.items()}
    classes.append(_typed_dict("AnyGameKeywords", "AdapterKeywords", labelled))
    source = "\n".join([_KEYWORDS_HEAD, *classes])
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(KEYWORDS)]
    return subprocess.check_output(command, input=source, encoding="utf-8")


def _typed_dict(name: str, base: str, models: dict[str, Any]) -> str:
    """With the keys of all `models`. A model's label goes before each of its descriptions."""
    lines = []
    for key in dict.fromkeys(key for model in models.values() for key in model.model_fields):
        fields = {
            x: each.model_fields[key] for x, each in models.items() if key in each.model_fields
        }
        notes = []
        for label, field in fields.items():
            default = "" if field.default is None else f" Default: {field.default!r}."
            notes += textwrap.wrap(f"{label}{field.description}.{default}", 90)
        hint = _hint([field.annotation for field in fields.values()])
        paths = (
            " | PathLike[str] | dict[str, object] | Sequence[object]" if key == "scenario" else ""
        )
        lines += [f"{key}: {hint}{paths}", '"""' + "\n".join(notes) + '"""', ""]
    return f"class {name}({base}, total=False):\n" + textwrap.indent("\n".join(lines), "    ")


def _hint(annotations: list[Any]) -> str:
    members = dict.fromkeys(member for each in annotations for member in _members(each))
    literals = [repr(x) for x in members if not isinstance(x, type)]
    names = ["None" if x is NoneType else x.__name__ for x in members if isinstance(x, type)]
    return " | ".join([f"Literal[{', '.join(literals)}]"] * bool(literals) + names)


def _members(annotation: Any) -> list[Any]:
    """The types and the literal values that an annotation allows."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _members(arguments[0])
    if origin in (Union, UnionType, Literal):
        return [member for each in arguments for member in _members(each)]
    return [origin or annotation]


if __name__ == "__main__":
    KEYWORDS.write_text(keywords_module(), encoding="utf-8")
    for path in Path(__file__).parent.glob("*.md"):
        path.write_text(regenerated(path.read_text(encoding="utf-8")), encoding="utf-8")
