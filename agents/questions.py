"""Many pending decisions, in a form that is quick to make and to send, and their views.

Few agents read `events`, and those cost more than all else in a view. So they stay in the tables
until an agent reads some, or keeps a view from which it could read them later.
"""

import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.engine.events import Event
from johnville.engine.seats import members_of
from johnville.engine.structs import Ints
from johnville.engine.view import Fields, SeatView, Seen
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.game import find_game

Fetch = Callable[[list[int]], Sequence[Seen]]
"""Gets the events of those rows' views. The games must not have moved on."""


class Questions(NamedTuple):
    """A row for each decision. No row holds anything that its seat may not know."""

    tables: list[int]
    seats: list[int]
    legal: list[int]
    """Each a set of actions."""

    sights: bytes
    observations: Sequence[NDArray[Any]] | NDArray[Any]

    @classmethod
    def of(cls, tables: BatchedState, rows: Decisions) -> "Questions":
        masks = rows.action_mask
        legal: Ints = masks @ (1 << np.arange(masks.shape[1], dtype=np.int64))
        return cls(
            rows.table.tolist(),
            rows.seat.tolist(),
            legal.tolist(),
            tables.game.viewing.sights(tables.games, rows.table, rows.seat),
            tables.arrays_for_views(rows.table, rows.seat),
        )


class Asking:
    """Shows `Questions` one at a time. Close it before their games move on."""

    def __init__(self, asked: Questions, config: Config, fetch: Fetch) -> None:
        self._asked, self._config, self._fetch = asked, config, fetch
        self._shown: list[weakref.ref[Fields]] = []
        self._fetched: dict[int, Seen] = {}
        # An agent may read a view in a thread of its own.
        self._lock = threading.Lock()

    def __iter__(self) -> Iterator[tuple[SeatView, Sequence[str]]]:
        """Each row's view, and the names of its legal actions."""
        asked, config = self._asked, self._config
        viewing, game = config.game.viewing, config.game.name
        read_sight, fields_of = viewing.read_sight, viewing.fields
        kinds = config.in_turn or [(config.options, config.scenario)]
        sights, events_at, note = asked.sights, self._events_at, self._shown.append
        size = len(sights) // max(len(asked.seats), 1)
        rows = zip(asked.tables, asked.seats, asked.legal, asked.observations, strict=True)
        for row, (table, seat, legal, observation) in enumerate(rows):
            options, scenario = kinds[table % len(kinds)]
            known = read_sight(sights, row * size)
            fields = fields_of(known, seat, options, scenario, partial(events_at, row))
            note(weakref.ref(fields))
            yield viewing.view.read_from(fields).observing(observation.copy()), _names(game, legal)

    def fetch_all(self) -> None:
        with self._lock:
            self._require(range(len(self._asked.seats)))

    def close(self) -> None:
        """Give their events to the views that someone has kept."""
        kept = {row: fields for row, ref in enumerate(self._shown) if (fields := ref())}
        with self._lock:
            self._require(kept)
        for row, fields in kept.items():
            fields.seen = self._fetched[row]

    def _events_at(self, row: int) -> list[Event]:
        with self._lock:
            if row not in self._fetched:  # Whoever reads these will want the next ones too.
                self._require(range(row, len(self._asked.seats)))
        return self._fetched[row]()

    def _require(self, rows: Iterable[int]) -> None:
        if missing := [row for row in rows if row not in self._fetched]:
            self._fetched.update(zip(missing, self._fetch(missing), strict=True))


@lru_cache(4096)
def _names(game: str, actions: int) -> tuple[str, ...]:
    return tuple(map(find_game(game).actions.names.__getitem__, members_of(actions)))
