"""A hosted game's events as rows of the history observation.

The referee's own numbers for people's words would tell who shares what. So the rows are made from
the words: each gets its place in the scenario's list, and any other word the number after the last.
"""

from collections.abc import Callable, Iterable, Mapping

from johnville.engine.events import Event, Kind
from johnville.engine.schema import name_key
from johnville.engine.tape import VALUES

Listed = Mapping[str, Callable[[str], int]]
"""For each key of an event that holds words, what numbers them."""


def place_in(words: Iterable[str]) -> Callable[[str], int]:
    keys = [name_key(word) for word in words]
    return lambda word: [*keys, name_key(word)].index(name_key(word))


def row_of(event: Event, kinds: Mapping[int, Kind], listed: Listed) -> list[int] | None:
    """None for an event of the GM's own. A value that the event lacks is -1."""
    number = next((x for x, kind in kinds.items() if kind.name == event["event"]), None)
    if number is None:
        return None
    keys, values = kinds[number].values, []
    for place, key in enumerate(keys):
        value = event.get(key)
        if isinstance(value, list) and keys.count(key) == 1:
            value = sum(1 << seat for seat in value)
        elif isinstance(value, list):
            value = [*value, *[None] * VALUES][place - keys.index(key)]
        if isinstance(value, str):
            value = listed[key](value) if key in listed else None
        values.append(-1 if value is None else int(value))
    return [number, *values, *[0] * (VALUES - len(values))]
