"""Pending decisions as rows of arrays, in buffers that are used again."""

from typing import Any, NamedTuple

import numpy as np

from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.loops import list_pending
from johnville.envs.tables import Tables


class Rows(NamedTuple):
    observation: Floats
    action_mask: Masks
    table: Ints
    seat: Ints


class Desk:
    """Hands out pending decisions and takes the answers. Each `ask` overwrites the last rows."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.everyone = np.full(tables.count, (1 << tables.players) - 1, np.int64)
        game, most = tables.config.game, tables.count * tables.players
        self._observation = np.empty((most, game.observation.size), np.float32)
        self._mask = np.empty((most, len(game.actions.names)), np.int8)
        # `list_pending` writes one row past the last that it keeps.
        self._table = np.empty(most + 1, np.int64)
        self._seat = np.empty(most + 1, np.int64)
        self._asked = self._table[:0], self._seat[:0]

    def ask(self, wanted: Ints) -> Rows:
        """The decisions pending among `wanted`, which has a set of seats for each table."""
        tables = self.tables
        rows = list_pending(tables.cores, wanted, self._table, self._seat)
        table, seat = self._asked = self._table[:rows], self._seat[:rows]
        observation, mask = self._observation[:rows], self._mask[:rows]
        tables.config.game.observe(tables.games, table, seat, observation, mask)
        # Kernels index with ours unchecked, so the caller gets copies.
        return Rows(observation, mask, table.copy(), seat.copy())

    def answer(self, actions: Any) -> int:
        """Play one action for each row of the last `ask`."""
        table, seat = self._asked
        return self.tables.play(table, seat, self.tables.illegal.many(actions, len(table)))
