"""Tables that keep the kernels' compact event rows, without the cost of decoding them."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.engine.events import MOVES, ROW_WIDTH
from johnville.engine.structs import Flags, Ints, Rewards
from johnville.envs.config import Config
from johnville.envs.recorder import Recorder
from johnville.envs.tables import Tables


class EventRows(NamedTuple):
    table: Ints
    head: NDArray[np.int16]
    """The kind of each event, then its values."""

    attached: NDArray[np.int16]


class CollectingTables(Tables):
    def __init__(self, config: Config, count: int, two_row_kinds: Collection[int]) -> None:
        super().__init__(config, count, skips_forced=True)
        self.cores["log"]["recording"] = True
        self._recorder = self._collector = _EventCollector(config, [MOVES, *two_row_kinds])

    def events(self, kind: int) -> EventRows:
        rows = self._collector.rows()
        chosen = np.flatnonzero(rows.head[:, 0] == kind)
        return EventRows(*(column[chosen] for column in rows))  # type: ignore[arg-type]

    def highest_choices(self, phase: int) -> tuple[Ints, NDArray[np.int16]]:
        """For each round of a phase, its table and the highest choice that any seat made."""
        moves = self.events(MOVES)
        in_phase = moves.head[:, 1] == phase
        return moves.table[in_phase], moves.attached[in_phase].max(axis=1)

    def tally(self, tables: Ints) -> Rewards:
        """How often each table is listed."""
        return np.bincount(tables, minlength=self.count).astype(np.float64)


class _EventCollector(Recorder):
    def __init__(self, config: Config, two_row_kinds: list[int]) -> None:
        super().__init__(config)
        self._two_row_kinds = two_row_kinds
        self._pieces: list[EventRows] = []

    def begin(self, games: NDArray[np.void], which: Flags) -> None:
        if self._config.recording:
            super().begin(games, which)
        else:
            self.collect(games)

    def collect(self, games: NDArray[np.void]) -> None:
        logs = games["core"]["log"]
        counts, cells = logs["rows"], logs["cells"].reshape(len(games), -1, ROW_WIDTH)
        tables = counts.nonzero()[0]
        # An attached row bears no kind, so each table's rows are walked in order.
        position = np.zeros_like(tables)
        while len(tables):
            head = cells[tables, position]
            last = position + np.isin(head[:, 0], self._two_row_kinds)
            self._pieces.append(EventRows(tables, head, cells[tables, last]))
            has_more = last + 1 < counts[tables]
            tables, position = tables[has_more], last[has_more] + 1
        if self._config.recording:
            super().collect(games)
        counts.fill(0)

    def rows(self) -> EventRows:
        if len(self._pieces) > 1:
            self._pieces = [EventRows(*map(np.concatenate, zip(*self._pieces, strict=True)))]
        return self._pieces[0]
