"""A rollout of all seats' decisions, as flat rows linked seat by seat."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples

from johnville.engine.kernel import entry
from johnville.engine.structs import Flags, Floats, Ints, Rewards
from johnville.envs.batch import Turn

# In place of the row of a seat's next decision:
_OPEN = -1  # it has not come yet
_LAST = -2  # the game ended first

_NO_ROW = -1


class SeatBuffer:
    """A decision earns what its own seat is paid until that seat's next decision.

    A decision whose sequel is not yet known is carried over into the next rollout.
    """

    def __init__(self, size: int, turn: Turn, features: int, seed: int | None) -> None:
        tables, players = turn.reward.shape
        room = size + 2 * tables * players
        self._size = size
        self._rows = 0
        self._latest = np.full((tables, players), _NO_ROW, np.int64)
        self._shuffler = np.random.default_rng(seed)
        self._observations = np.zeros((room, features), np.float32)
        self._masks = np.zeros((room, turn.action_mask.shape[1]), np.bool_)
        self._actions = np.zeros(room, np.int64)
        self._log_chances = np.zeros(room, np.float32)
        self._values = np.zeros(room, np.float32)
        self._rewards = np.zeros(room, np.float32)
        self._next = np.zeros(room, np.int64)
        self._advantages = np.zeros(room, np.float32)
        self._settled = np.zeros(0, np.int64)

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
        is_open = self._latest != _NO_ROW
        kept = self._latest[is_open]
        columns: tuple[Any, ...] = (self._observations, self._masks, self._actions)
        for column in (*columns, self._log_chances, self._values, self._rewards, self._next):
            column[: len(kept)] = column[kept]
        self._latest[is_open] = np.arange(len(kept))
        self._rows = len(kept)

    def add(self, turn: Turn) -> Floats:
        """Store a turn's decisions. Returns their observations, cut to the features in use."""
        self._newest = slice(self._rows, self._rows + len(turn.table))
        self._observations[self._newest] = turn.observation[:, : self._observations.shape[1]]
        self._masks[self._newest] = turn.action_mask.view(np.bool_)
        self._rewards[self._newest] = 0
        _link(turn.table, turn.seat, self._rows, self._latest, self._next)
        self._rows = self._newest.stop
        return self._observations[self._newest]

    def decided(self, actions: Ints, log_chances: Floats, values: Floats) -> None:
        """Store what the policy made of the turn just added."""
        self._actions[self._newest] = actions
        self._log_chances[self._newest] = log_chances
        self._values[self._newest] = values

    def credit(self, turn: Turn) -> None:
        """Give each seat's reward to that seat's latest decision."""
        _credit(turn.reward, turn.done, self._latest, self._rewards, self._next)

    def estimate_advantages(self, gae_lambda: float) -> None:
        following = self._next[: self._rows]
        _advantages(following, self._rewards, self._values, gae_lambda, self._advantages)
        self._settled = np.flatnonzero(following != _OPEN)

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        """Shuffled minibatches, as even as they can be."""
        order = self._shuffler.permutation(self._settled)
        for rows in np.array_split(order, max(1, round(len(order) / batch_size))):
            values, advantages = self._values[rows], self._advantages[rows]
            columns = (
                self._observations.take(rows, axis=0),
                self._actions[rows],
                values,
                self._log_chances[rows],
                advantages,
                values + advantages,
                self._masks.take(rows, axis=0),
            )
            yield MaskableRolloutBufferSamples(*map(torch.from_numpy, columns))


@entry
def _link(tables: Ints, seats: Ints, first_row: int, latest: Ints, following: Ints) -> None:
    for offset in range(len(tables)):
        row, before = first_row + offset, latest[tables[offset], seats[offset]]
        if before != _NO_ROW:
            following[before] = row
        following[row] = _OPEN
        latest[tables[offset], seats[offset]] = row


@entry
def _credit(reward: Rewards, done: Flags, latest: Ints, rewards: Floats, following: Ints) -> None:
    for table in range(len(done)):
        for seat in range(latest.shape[1]):
            row = latest[table, seat]
            if row != _NO_ROW:
                rewards[row] += reward[table, seat]
                if done[table]:
                    following[row] = _LAST
                    latest[table, seat] = _NO_ROW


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
