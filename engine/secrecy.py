"""A game says once, in its `hidden_from`, which values of an event a seat may not see.

Kernels apply that to the rows of the history observation, and `redacted` to a record's dicts.
"""

from collections.abc import Callable, Mapping
from typing import Any

from johnville.engine.events import Event, Kind
from johnville.engine.kernel import uncompiled
from johnville.engine.seats import MAX_SEATS, members_of

# What `hidden_from` returns: a set of the event's values, or one of these.
OPEN, UNSEEN = 0, -1

HIDDEN = -1
"""Stands in a row in place of a hidden value."""

HiddenFrom = Callable[[int, int, int, Any], int]
"""Takes a seat, an event's kind, its first value, and the game's options or else its setup."""


class Secrecy:
    def __init__(self, kinds: Mapping[int, Kind], hidden_from: HiddenFrom) -> None:
        self._kinds = {kind.name: (number, kind.values) for number, kind in kinds.items()}
        self._hidden_from = uncompiled(hidden_from)

    def redacted(self, event: Event, seat: int | None, options: Any) -> Event | None:
        """The event itself if all of it is open, or else a copy without the hidden keys."""
        kind, keys = self._kinds.get(event["event"], (0, ()))
        if not keys:
            return event
        first = event.get(keys[0])
        if keys[0] == "holders":
            first = sum(1 << holder for holder in event["holders"])
        viewer = MAX_SEATS if seat is None else seat
        hidden = self._hidden_from(viewer, kind, first if isinstance(first, int) else 0, options)
        if hidden in (OPEN, UNSEEN):
            return None if hidden else event
        secret = {keys[value] for value in members_of(hidden)}
        return {key: value for key, value in event.items() if key not in secret}
