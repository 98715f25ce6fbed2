"""Two ways to step a batch, with the same results. Each step overwrites the rows of the last."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.engine.kernel import machine_code
from johnville.engine.structs import Ints, Masks
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer
from johnville.envs.core.loops import DONE, REFUSED

Rows = tuple[NDArray[Any], Masks, Ints, Ints]
"""As `Decisions`."""

Ended = NDArray[np.uint8] | None
"""The games that a step ended, as rows of bytes, if there were any and they are wanted."""

_INT64 = np.dtype(np.int64)
_NO_ROWS: Ints = np.empty(0, _INT64)


class Stepper:
    """The quicker way: one pass over the tables."""

    def __init__(self, tables: BatchedState, keeps_ended: bool, legal: Ints = _NO_ROWS) -> None:
        self._tables, self._keeps_ended = tables, keeps_ended
        game, most = tables.game, tables.count * tables.players
        wanted = tables.config.adapter.observation
        lengths = (
            {"features": 1, "history": 1, wanted: most} if wanted == "both" else {wanted: most}
        )
        buffers: dict[str, NDArray[Any]] = {
            kind: np.empty((length, game.layouts[kind].size), game.layouts[kind].dtype)
            for kind, length in lengths.items()
        }
        self._observations = buffers[wanted]
        self._masks = np.empty((most, len(game.actions.names)), np.int8)
        ended = np.empty(tables.count * keeps_ended, tables.games.dtype)
        self._ended = ended.view(np.uint8).reshape(-1, ended.itemsize)
        results = self._masks, tables.reward, tables.done, ended
        self._step, self._outputs = game.step, (*map(buffers.get, game.layouts), *results)
        self._legal, self._rows, self._shape = np.empty(most, np.int64), len(legal), (2, most)
        self._legal[: len(legal)] = legal

    def ask(self) -> Rows:
        """After a reset."""
        self._rows = 0
        rows, _ = self.step(_NO_ROWS)
        tables = self._tables
        example = tables.games, _NO_ROWS, self._legal, np.empty(self._shape, _INT64), *self._outputs
        self._step = machine_code(tables.game.step, *example)
        return rows

    def step(self, actions: Any) -> tuple[Rows, Ended]:
        tables, step, places = self._tables, self._step, np.empty(self._shape, _INT64)
        checked = tables.illegal.many(actions, self._rows)
        news, rows = step(tables.games, checked, self._legal, places, *self._outputs)
        if news == REFUSED:
            return self.step(self._mended(checked))
        self._rows, ended = rows, None
        tables.note_step(news)
        if self._keeps_ended and news & DONE:
            ended = self._ended[: np.count_nonzero(tables.done)].copy()
        out, masks = self._observations[:rows], self._masks[:rows]
        return (out, masks, places[0, :rows], places[1, :rows]), ended

    def _mended(self, actions: Ints) -> Ints:
        """The caller may have written over its rows, so they are made again."""
        buffer = DecisionBuffer(self._tables)
        _, masks, tables, seats = buffer.ask(buffer.everyone)
        return self._tables.illegal.mend(tables, seats, actions, masks)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the buffers, which are larger than the games and partly unwritten memory."""
        return type(self), (self._tables, self._keeps_ended, self._legal[: self._rows])


class StagedStepper:
    """It plays, deals and observes in turn. Records are collected, and threads meet, in between."""

    def __init__(self, tables: BatchedState, keeps_ended: bool) -> None:
        self._buffer, self._keeps_ended = DecisionBuffer(tables), keeps_ended

    def ask(self) -> Rows:
        buffer = self._buffer
        return buffer.ask(buffer.everyone, None, buffer.tables.config.adapter.observation)

    def step(self, actions: Any) -> tuple[Rows, Ended]:
        tables, ended = self._buffer.tables, None
        tables.reward.fill(0)
        tables.done.fill(False)
        if self._buffer.answer(actions) & DONE:
            if self._keeps_ended:
                ended = tables.as_bytes().take(tables.done.nonzero()[0], 0)
            tables.deal(tables.done)
        return self.ask(), ended
