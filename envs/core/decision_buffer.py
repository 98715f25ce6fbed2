"""Pending decisions as rows of arrays, in buffers that are used again."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.engine.structs import Ints, Masks
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.core.observing import write_observations
from johnville.envs.game import ObservationKind


class Decisions(NamedTuple):
    observation: NDArray[Any]
    action_mask: Masks
    table: Ints
    seat: Ints


class DecisionBuffer(OwnsArrays):
    """Hands out pending decisions and takes the answers. Each `ask` overwrites the last rows."""

    def __init__(self, tables: BatchedState) -> None:
        self.tables = tables
        self.everyone = np.full(tables.count, (1 << tables.players) - 1, np.int64)
        self.every_table = np.arange(tables.count, dtype=np.int64)
        most = tables.count * tables.players
        self._observations: dict[str, NDArray[Any]] = {}
        self._mask = np.empty((most, len(tables.game.actions.names)), np.int8)
        # `list_pending` writes one row past the last that it keeps.
        self._table = np.empty(most + 1, np.int64)
        self._seat = np.empty(most + 1, np.int64)
        self._asked = self._table[:0], self._seat[:0]

    def ask(
        self, wanted: Ints, among: Ints | None = None, observation: ObservationKind = "features"
    ) -> Decisions:
        """The decisions pending in `wanted`, a set of seats for each table, at tables `among`.

        For history, those seats must be among the ones that `keep_history` named.
        """
        out, mask = self.look(wanted, self.every_table if among is None else among, observation)
        # Kernels index with ours unchecked, so the caller gets copies.
        return Decisions(out, mask, self._asked[0].copy(), self._asked[1].copy())

    def look(
        self, wanted: Ints, among: Ints, observation: ObservationKind
    ) -> tuple[NDArray[Any], Masks]:
        """`ask`, for only the observations and masks."""
        if observation not in self._observations:
            layout = self.tables.config.game.layout(observation)
            self._observations[observation] = np.empty((len(self._mask), layout.size), layout.dtype)
        tables = self.tables
        rows = tables.game.list_pending(tables.cores, among, wanted, self._table, self._seat)
        table, seat = self._asked = self._table[:rows], self._seat[:rows]
        out, mask = self._observations[observation][:rows], self._mask[:rows]
        if rows:
            write_observations(tables.game, observation, tables.games, table, seat, out, mask)
        return out, mask

    def answer(self, actions: Any) -> int:
        """Play one action for each row of the last `ask`."""
        table, seat = self._asked
        return self.tables.play(table, seat, self.tables.illegal.many(actions, len(table)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the buffers, which are larger than the games and partly unwritten memory."""
        return type(self), (self.tables,), {"_asked": self._asked}
