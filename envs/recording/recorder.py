"""Keeps games as the kernels' compact rows, and makes events and stories of them when asked."""

import pickle
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.engine.errors import JohnvilleError
from johnville.engine.events import MOVES, ROW_WIDTH, Event, Rows, rows_in
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.structs import Flags
from johnville.engine.view import Seen
from johnville.envs.config import Config
from johnville.envs.core.layout import WAIT
from johnville.envs.recording.seen import SeenEvents
from johnville.envs.records import Record, as_seen_by

# No user's text can be this, since control characters are refused.
_PAUSE = "\0"


class Narrator:
    """A game's narration, fed a few events at a time so that nothing is told twice."""

    def __init__(self, config: Config, names: Sequence[str]) -> None:
        self._untold = deque[Event]()
        # A narration that does not pass the pause on fails here, on an empty deque.
        events = iter(self._untold.popleft, None)
        self._lines = config.game.narrate(events, config.options, config.scenario, names)

    def tell(self, *events: Event) -> list[str]:
        self._untold += *events, {"event": "aside", "text": _PAUSE}
        return list(takewhile(_PAUSE.__ne__, self._lines))


class _Reading:
    """What has been made of a game's rows so far."""

    def __init__(self) -> None:
        self.bytes_decoded = 0
        self.events: list[Event] = []
        self.moves: list[tuple[int, ...]] = []
        """For each round, how many events came before it, its phase, and its answers."""

        self.events_read: dict[tuple[str, int | None], int] = {}
        self.seen: dict[int | None, SeenEvents] = defaultdict(SeenEvents)
        self.stories: dict[int | None, tuple[Narrator, list[str]]] = {}


class EventLog:
    """One game. Each row is read once, so a late step costs no more than an early one."""

    def __init__(self, config: Config, seed: int, sheets_given: bool) -> None:
        self._config, self._seed, self._sheets_given = config, seed, sheets_given
        self.rows = bytearray()

    def record(self) -> Record:
        told, events, start = _copied(self.events()), list[Event](), 0
        for end, phase, *choices in self._reading.moves:
            events += *told[start:end], self._moves(phase, choices)
            start = end
        return Record(self._config, self._seed, self._sheets_given, events + told[start:])

    def seen_by(self, seat: int | None) -> Seen:
        """The events themselves are shared between one seat's lists, but with nothing else."""
        news = self._news("seen", seat)
        return self._reading.seen[seat].add(news and _copied(news))

    def seen_since(self, start: int, seat: int | None) -> tuple[list[Event], int]:
        """What a seat saw of `events()[start:]`, and the next `start`. Only read those events."""
        events = self.events()
        return as_seen_by(events[start:], seat, self._config), len(events)

    def story(self, seat: int | None) -> Sequence[str]:
        """What a seat saw, in words. The list grows with later calls."""
        config, stories = self._config, self._reading.stories
        if seat not in stories:
            stories[seat] = Narrator(config, config.game.seat_names(config.options.players)), []
        narrator, lines = stories[seat]
        lines += narrator.tell(*self._news("story", seat))
        return lines

    @cached_property
    def _reading(self) -> _Reading:
        return _Reading()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_reading"}

    def _news(self, purpose: str, seat: int | None) -> list[Event]:
        read = self._reading.events_read
        news, read[purpose, seat] = self.seen_since(read.get((purpose, seat), 0), seat)
        return news

    def events(self) -> list[Event]:
        """With all secrets, but without `moves`. The list is the log's own, so only read it."""
        reading = self._reading
        if unread := self.rows[reading.bytes_decoded :]:
            reading.bytes_decoded += len(unread)
            self._decode(rows_in(unread), reading)
        return reading.events

    def _decode(self, rows: Rows, reading: _Reading) -> None:
        events, decode, scenario = reading.events, self._config.game.decode, self._config.scenario
        for row in rows:
            if row[0] == MOVES:
                reading.moves.append((len(events), row[1], *next(rows)))
            else:
                events.append(decode(row, rows, events, scenario))

    def _moves(self, phase: int, choices: list[int]) -> Event:
        actions = self._config.game.actions
        first = actions.first.item(phase)
        names = [
            actions.names[WAIT if choice == NO_CHOICE else first + choice]
            for choice in choices[: self._config.options.players]
        ]
        return {"event": "moves", "actions": names}


class Recorder:
    """Keeps each table's current game, and the one before it."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._current: dict[int, EventLog] = {}
        self._previous: dict[int, EventLog] = {}

    def begin(self, games: NDArray[np.void], which: Flags) -> None:
        seeds, given = games["core"]["seed"], games["core"]["sheets_given"]
        for table in which.nonzero()[0].tolist():
            if table in self._current:
                self._previous[table] = self._current[table]
            config = self._config.at(table)
            self._current[table] = EventLog(config, seeds.item(table), given.item(table))
        self.collect(games)

    def collect(self, games: NDArray[np.void]) -> None:
        logs = games["core"]["log"]
        counts, cells = logs["rows"], logs["cells"]
        for table in counts.nonzero()[0].tolist():
            self._current[table].rows += cells[table, : counts.item(table) * ROW_WIDTH].tobytes()
            counts[table] = 0

    def event_log(self, table: int, previous: bool) -> EventLog:
        if previous and table not in self._previous:
            raise JohnvilleError(f"table {table} is still playing its first game.")
        return (self._previous if previous else self._current)[table]


def _copied(events: list[Event]) -> list[Event]:
    """A deep copy, at a tenth of `deepcopy`'s cost."""
    copies: list[Event] = pickle.loads(pickle.dumps(events))
    return copies
