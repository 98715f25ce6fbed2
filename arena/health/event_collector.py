"""Games that keep the kernels' compact event rows, without the cost of decoding them."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from johnville.engine.events import MOVES, EventRows, read_many_logs
from johnville.engine.structs import Flags, Ints, Rewards
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.recording.recorder import Recorder


class CollectingState(BatchedState):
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
        self._pieces += read_many_logs(logs, self._two_row_kinds)
        if self._config.recording:
            super().collect(games)
        logs["rows"].fill(0)

    def rows(self) -> EventRows:
        if len(self._pieces) > 1:
            self._pieces = [EventRows(*map(np.concatenate, zip(*self._pieces, strict=True)))]
        return self._pieces[0]
