"""How much the table takes. docs/game-night.md lists the same."""

from typing import NamedTuple

MAX_ROOMS = 500
"""In use at once. Any number may be stored."""

MAX_PEOPLE = 24
MAX_SCREENS = 30
MAX_TABS = 8
MAX_ENTRIES = 20_000
MAX_ENTRIES_AT_START = 10_000
"""So that a game is refused before it starts, and not half-way."""

SPARE_ENTRIES = 5_000
"""For a full room to finish its game."""


MAX_NAME = 24
MAX_MESSAGE_BYTES = 4096

MAX_CONNECTIONS = 10_000
REQUEST_SECONDS = 10
"""For a connection to send a whole request, or a socket its greeting."""

BEAT_SECONDS = 2
"""A page hears from the server this often, so that it can tell a dead line from a quiet room."""

RETURN_SECONDS = 20
"""A person who has been offline for this long is no longer waited for."""

ANSWER_SECONDS = 60
"""Nor is one who is online, and has left a request unanswered for this long."""

PETITION_SECONDS = 600
MAX_CLAIMS = 8
PIN_TRIES = 5


class Rate(NamedTuple):
    burst: int
    per_second: float


MESSAGES = Rate(60, 10)
HECKLES = Rate(3, 0.2)
PETITIONS = Rate(3, 0.1)
DOOR_KNOCKS = Rate(40, 0.5)
PROXIED_KNOCKS = Rate(400, 5)
"""For all who come through a proxy, together."""
