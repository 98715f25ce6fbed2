"""Rewrite the docs' reference tables from the code that declares them: python docs/generate.py

A table stands between `<!-- generated: KIND module:attribute -->` and `<!-- end -->`.
"""

import json
import pkgutil
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from johnville.engine.structs import Struct, fields_of
from johnville.envs.core.layout import Actions, Layout

_BLOCK = re.compile(r"(<!-- generated: (\w+) (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)

_BOUNDS = {"ge": "minimum", "le": "maximum"}

Rows = Iterator[tuple[str, ...]]


def keys(schema: Any) -> Rows:
    yield "Name", "Default", "Values", "Meaning"
    limits = schema.model_json_schema()["properties"]
    for name, field in schema.model_fields.items():
        if field.description:
            default = field.get_default(call_default_factory=True)
            shown = "" if field.is_required() or default is None else f"`{json.dumps(default)}`"
            yield f"`{name}`", shown, _values(field.annotation, limits[name]), field.description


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


def _features(struct: type, prefix: str, column: int, described: dict[type, str]) -> Rows:
    """An array of blocks is spelt out once, with the columns of its first block."""
    for name, item, length, notes in fields_of(struct):
        is_block = issubclass(item, Struct)
        width = (Layout(item).size if is_block else 1) * (length or 1)
        columns = f"{column} to {column + width - 1}" if width > 1 else f"{column}"
        label = f"{prefix}{name}{f'[{length}]' if length else ''}"
        meaning = notes[-1] if notes and isinstance(notes[-1], str) else ""
        if item in described:
            meaning += f". Laid out as `{described[item]}`"
        yield columns, f"**`{label}`**" if is_block else f"`{label}`", meaning
        if is_block and item not in described:
            described[item] = f"{prefix}{name}{'[0]' if length else ''}"
            yield from _features(item, f"{described[item]}.", column, described)
        column += width


def regenerated(page: str) -> str:
    def table(match: re.Match[str]) -> str:
        kinds = {"keys": keys, "actions": actions, "features": features}
        heading, *rows = kinds[match[2]](pkgutil.resolve_name(match[3]))
        lines = (heading, ["---"] * len(heading), *rows)
        return match[1] + "".join(f"| {' | '.join(line)} |\n" for line in lines) + match[4]

    return _BLOCK.sub(table, page)


if __name__ == "__main__":
    for path in Path(__file__).parent.glob("*.md"):
        path.write_text(regenerated(path.read_text(encoding="utf-8")), encoding="utf-8")
