"""A rollout for a recurrent network, which learns from each seat's decisions in their order."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples

from johnville.agents.training.buffer import NO_ROW, SeatBuffer
from johnville.engine.kernel import entry
from johnville.engine.structs import Floats, Ints
from johnville.envs.core.decision_buffer import Decisions


class Sequences(NamedTuple):
    """Packed with no padding: each one's first step, longest first, then each second step."""

    inputs: torch.Tensor
    memory: torch.Tensor
    """What each sequence starts with."""

    counts: list[int]
    """For each step, how many of the sequences reach it."""

    following: torch.Tensor | None = None
    """The inputs to predict, as each row's seat next saw them. NaN if the game ended first."""


class SequenceBuffer(SeatBuffer):
    """Also keeps each seat's memory. A sequence is one seat's rows in one game and one rollout."""

    def __init__(self, memory: int, predicted: list[int], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._predicted = predicted
        self._memory = np.zeros((*self._latest.shape, memory), np.float32)
        self._recalled = np.zeros((len(self._inputs), memory), np.float32)
        self._carried.append(self._recalled)

    def add(self, rows: Decisions) -> Floats:
        self._deciding = rows.table, rows.seat
        is_first = self._latest[self._deciding] == NO_ROW
        inputs = super().add(rows)
        self._recalled[self._newest] = np.where(is_first[:, None], 0, self._memory[self._deciding])
        return inputs

    def recall(self) -> Floats:
        """The memory that each of the rows just added begins with."""
        return self._recalled[self._newest]

    def remember(self, memory: Floats) -> None:
        self._memory[self._deciding] = memory

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        """Shuffled minibatches of whole sequences, as even as those allow."""
        settled, (inputs, *others) = self._settled, self._columns()
        starts, steps = np.arange(self._rows), np.zeros(self._rows, np.int64)
        _trace(self._next[: self._rows], starts, steps)
        starts, steps = starts[settled], steps[settled]
        lengths = np.bincount(starts)
        shuffled, batch_of = self._shuffler.permutation(len(lengths)), np.empty_like(lengths)
        batches = max(1, round(len(settled) / batch_size))
        batch_of[shuffled] = (lengths[shuffled].cumsum() - 1) * batches // max(len(settled), 1)
        order = np.lexsort((starts, -lengths[starts], steps, batch_of[starts]))
        for part in np.split(order, np.bincount(batch_of[starts]).cumsum()[:-1]):
            # The advantage of a lone row cannot be normalised.
            if len(part) > 1:
                counts, rows = np.bincount(steps[part]).tolist(), settled[part]
                memory = torch.from_numpy(self._recalled[rows[: counts[0]]]).to(self._device)
                picked = torch.from_numpy(rows).to(self._device)
                seen = inputs.index_select(0, picked)
                sequences: Any = Sequences(seen, memory, counts, self._following(rows))
                columns = (each.index_select(0, picked) for each in others)
                yield MaskableRolloutBufferSamples(sequences, *columns)

    def _following(self, rows: Ints) -> torch.Tensor | None:
        if not self._predicted:
            return None
        after = self._next[rows, None]
        following = np.where(after < 0, np.nan, self._inputs[after, self._predicted])
        return torch.from_numpy(following).to(self._device)


@entry
def _trace(following: Ints, starts: Ints, steps: Ints) -> None:
    """Give each row the first row of its sequence, and how many steps it lies after that."""
    for row in range(len(following)):
        if following[row] >= 0:
            starts[following[row]] = starts[row]
            steps[following[row]] = steps[row] + 1
