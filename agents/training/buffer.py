"""A rollout of all seats' decisions, as flat rows linked seat by seat."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples

from johnville.engine.kernel import entry
from johnville.engine.structs import Flags, Floats, Ints, Rewards
from johnville.envs.core.decision_buffer import Decisions

# In place of the row of a seat's next decision:
_OPEN = -1  # it has not come yet
_LAST = -2  # the game ended first

NO_ROW = -1


class SeatBuffer:
    """A decision earns what its own seat is paid until that seat's next decision.

    A decision whose sequel is not yet known is carried over into the next rollout.
    """

    def __init__(
        self,
        size: int,
        seats: tuple[int, int],
        inputs: int,
        actions: int,
        seed: int | None,
        device: torch.device | str = "cpu",
    ) -> None:
        """`seats` is the number of tables, and of seats at each."""
        room = size + 2 * seats[0] * seats[1]
        self._size, self._device = size, device
        self._rows = 0
        self._latest = np.full(seats, NO_ROW, np.int64)
        self._shuffler = np.random.default_rng(seed)
        self._inputs = np.zeros((room, inputs), np.float32)
        self._masks = np.zeros((room, actions), np.bool_)
        self._actions = np.zeros(room, np.int64)
        self._log_probs = np.zeros(room, np.float32)
        self._values = np.zeros(room, np.float32)
        self._rewards = np.zeros(room, np.float32)
        self._next = np.zeros(room, np.int64)
        self._advantages = np.zeros(room, np.float32)
        self._settled = np.zeros(0, np.int64)
        self._carried: list[Any] = [self._inputs, self._masks, self._actions, self._log_probs]
        self._carried += [self._values, self._rewards, self._next]

    @property
    def full(self) -> bool:
        return self._rows >= self._size + self._latest.size

    @property
    def values(self) -> Floats:
        return self._values[self._settled]

    @property
    def returns(self) -> Floats:
        return self.values + self._advantages[self._settled]

    def reset(self) -> None:
        """Drop all rows but the open ones."""
        is_open = self._latest != NO_ROW
        kept = self._latest[is_open]
        for column in self._carried:
            column[: len(kept)] = column[kept]
        self._latest[is_open] = np.arange(len(kept))
        self._rows = len(kept)

    def add(self, rows: Decisions) -> Floats:
        """Store new decisions. Returns the room for their inputs, which the caller fills in."""
        self._newest = slice(self._rows, self._rows + len(rows.table))
        self._masks[self._newest] = rows.action_mask.view(np.bool_)
        self._rewards[self._newest] = 0
        _link(rows.table, rows.seat, self._rows, self._latest, self._next)
        self._rows = self._newest.stop
        return self._inputs[self._newest]

    def decided(self, actions: Ints, log_probs: Floats, values: Floats) -> None:
        """Store what the policy made of the rows just added."""
        self._actions[self._newest] = actions
        self._log_probs[self._newest] = log_probs
        self._values[self._newest] = values

    def credit(self, reward: Rewards, done: Flags) -> None:
        """Give each seat's reward to that seat's latest decision."""
        _credit(reward, done, self._latest, self._rewards, self._next)

    def estimate_advantages(self, gae_lambda: float) -> None:
        following = self._next[: self._rows]
        _advantages(following, self._rewards, self._values, gae_lambda, self._advantages)
        self._settled = np.flatnonzero(following != _OPEN)

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        """Shuffled minibatches, as even as they can be."""
        columns = self._columns()
        order = torch.from_numpy(self._shuffler.permutation(self._settled)).to(self._device)
        for rows in order.tensor_split(max(1, round(len(order) / batch_size))):
            yield MaskableRolloutBufferSamples(*(each.index_select(0, rows) for each in columns))

    def _columns(self) -> list[torch.Tensor]:
        """In the order of SB3's samples."""
        stored: tuple[Any, ...] = (
            self._inputs,
            self._actions,
            self._values,
            self._log_probs,
            self._advantages,
            self._values + self._advantages,
            self._masks,
        )
        return [torch.from_numpy(column[: self._rows]).to(self._device) for column in stored]


@entry
def _link(tables: Ints, seats: Ints, first_row: int, latest: Ints, following: Ints) -> None:
    for offset in range(len(tables)):
        row, before = first_row + offset, latest[tables[offset], seats[offset]]
        if before != NO_ROW:
            following[before] = row
        following[row] = _OPEN
        latest[tables[offset], seats[offset]] = row


@entry
def _credit(reward: Rewards, done: Flags, latest: Ints, rewards: Floats, following: Ints) -> None:
    for table in range(len(done)):
        for seat in range(latest.shape[1]):
            row = latest[table, seat]
            if row != NO_ROW:
                rewards[row] += reward[table, seat]
                if done[table]:
                    following[row] = _LAST
                    latest[table, seat] = NO_ROW


@entry
def _advantages(
    following: Ints, rewards: Floats, values: Floats, gae_lambda: float, advantages: Floats
) -> None:
    for row in range(len(following) - 1, -1, -1):
        after = following[row]
        if after == _OPEN:
            advantages[row] = 0
        else:
            ahead = 0.0 if after == _LAST else values[after] + gae_lambda * advantages[after]
            advantages[row] = rewards[row] + ahead - values[row]
