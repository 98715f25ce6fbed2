"""Getting a seat's events to an agent's process.

Each is sent once, or a game's cost would be the square of its length.
"""

import pickle
from collections import defaultdict

from johnville.agents.questions import Questions
from johnville.engine.events import Event
from johnville.engine.view import Seen
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.recording.recorder import EventLog
from johnville.envs.recording.seen import SeenEvents

News = list[bytes]
"""A pickle for each seat, so that no two seats of a table come to share an event.

It has, for each of the seat's rows, whether its game is a new one, and what it has not been sent.
"""

_Place = tuple[int, int]
"""A table and a seat."""


class Outbox:
    def __init__(self) -> None:
        self._sent: dict[_Place, tuple[EventLog, int]] = {}

    def news(self, tables: BatchedState, asked: Questions, rows: list[int]) -> News:
        by_seat = defaultdict[int, dict[int, tuple[bool, list[Event]]]](dict)
        for row in rows:
            table, seat = place = asked.tables[row], asked.seats[row]
            log, (earlier, start) = tables.event_log(table), self._sent.get(place, (None, 0))
            is_new = log is not earlier
            events, end = log.seen_since(0 if is_new else start, seat)
            by_seat[seat][row], self._sent[place] = (is_new, events), (log, end)
        return [pickle.dumps(each, pickle.HIGHEST_PROTOCOL) for each in by_seat.values()]


class Inbox:
    def __init__(self) -> None:
        self._seen: dict[_Place, SeenEvents] = {}

    def add(self, asked: Questions, rows: list[int], news: News) -> list[Seen]:
        """Returns the events of each of `rows`."""
        by_row = {}
        for each in news:
            for row, (is_new, events) in pickle.loads(each).items():
                place = asked.tables[row], asked.seats[row]
                if is_new:
                    self._seen[place] = SeenEvents()
                by_row[row] = self._seen[place].add(events)
        return [by_row[row] for row in rows]
