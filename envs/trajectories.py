"""A batch's rows, sorted into each seat's trajectory through each game, with its returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from johnville.engine.errors import JohnvilleError, shown
from johnville.engine.kernel import entry
from johnville.engine.structs import Flags, Floats, Ints, Masks, Rewards
from johnville.envs.api.batch import BatchGame
from johnville.envs.api.turn import EndedGames, Turn
from johnville.envs.core.reset_options import Seeds

Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Trajectory:
    """One seat's rows through one game, in order. Each array has an entry for each row."""

    table: int
    seat: int
    observation: NDArray[Any]
    action_mask: Masks
    action: Ints
    """As you gave it, even if it was illegal and was replaced."""

    reward: Rewards
    """What the seat earned from that row until its next. They add up to its payoff."""

    returns: Rewards
    """The discounted rewards from that row on. Nothing is added for a truncated game's future."""

    extras: Columns
    truncated: bool
    last_observation: NDArray[Any] | None
    """With `last_state`, how the game ended, if `Turn.last` held it."""

    last_state: Floats | None


@dataclass(frozen=True)
class _Ending:
    table: int
    payoffs: Rewards
    truncated: bool
    last: EndedGames


class Trajectories:
    """Steps a batch for you, and keeps its rows until their games end.

    Call `reset` and `step` here in place of the batch's own, and `take` when you like.
    A seat that was never asked in a game has no trajectory.

    Args:
        batch: From a game's `batch_env()`.
        gamma: The discount from one of a seat's rows to its next.
    """

    def __init__(self, batch: BatchGame, gamma: float = 1.0) -> None:
        if not (isinstance(gamma, int | float | np.number) and 0 <= gamma <= 1):
            raise JohnvilleError(f"gamma should be a number from 0 to 1, not {shown(gamma)}.")
        self.batch, self._gamma = batch, float(gamma)
        self._forget()

    def _forget(self) -> None:
        self._turn: Turn | None = None
        self._rows: list[tuple[Columns, Columns]] = []
        self._endings: dict[int, _Ending] = {}
        self._game = np.arange(self.batch.num_tables)
        self._earned = np.zeros((self.batch.num_tables, self.batch.players))

    def reset(self, seed: Seeds = None, options: Mapping[str, Any] | None = None) -> Turn:
        """Reset the batch. All rows that were not taken are dropped."""
        turn = self.batch.reset(seed, options)
        self._forget()
        self._turn = turn
        return turn

    def step(self, actions: Any, **extras: ArrayLike) -> Turn:
        """Step the batch. Each of `extras`, such as a critic's values, has an entry per row."""
        turn = self._turn
        if turn is None:
            raise JohnvilleError("no game has begun: call reset() on the Trajectories first.")
        kept = self._checked(extras, len(turn.table))
        earned = np.where(turn.first, 0.0, self._earned[turn.table, turn.seat])
        rows = {
            "observation": turn.observation.copy(),
            "action_mask": turn.action_mask.copy(),
            "game": self._game[turn.table],
            "seat": turn.seat.copy(),
            "earned": earned,
        }
        turn = self._turn = self.batch.step(actions)
        self._rows.append((rows | {"action": np.array(actions, np.int64)}, kept))
        self._earned += turn.reward
        for table in turn.done.nonzero()[0].tolist():
            payoffs, truncated = self._earned[table].copy(), turn.truncated.item(table)
            self._endings[self._game.item(table)] = _Ending(table, payoffs, truncated, turn.last)
        self._earned[turn.done] = 0
        self._game[turn.done] += self.batch.num_tables
        return turn

    def take(self) -> list[Trajectory]:
        """The trajectories of the games that have ended since the last call."""
        if not self._endings:
            return []
        rows, extras = map(_joined, zip(*self._rows, strict=True))
        has_ended = np.isin(rows["game"], list(self._endings))
        self._rows = [(_at(rows, ~has_ended), _at(extras, ~has_ended))]
        owners = rows["game"] * self.batch.players + rows["seat"]
        order = has_ended.nonzero()[0][owners[has_ended].argsort(kind="stable")]
        rows, extras = _at(rows, order), _at(extras, order)
        endings, self._endings = self._endings, {}

        is_last = np.diff(owners[order], append=-1) != 0
        whose = list(
            zip(rows["game"][is_last].tolist(), rows["seat"][is_last].tolist(), strict=True)
        )
        earned_next = np.roll(rows["earned"], -1)
        earned_next[is_last] = [endings[game].payoffs[seat] for game, seat in whose]
        rows["reward"] = earned_next - rows["earned"]
        rows["returns"] = np.empty(len(order))
        _discount(rows["reward"], is_last, self._gamma, rows["returns"])
        stops = (is_last.nonzero()[0] + 1).tolist()
        return [
            _trajectory(rows, extras, slice(start, stop), endings[game], seat)
            for start, stop, (game, seat) in zip([0, *stops], stops, whose, strict=False)
        ]

    def _checked(self, extras: Mapping[str, ArrayLike], rows: int) -> Columns:
        kept = {name: np.asarray(values).copy() for name, values in extras.items()}
        for name, values in kept.items():
            if values.shape[:1] != (rows,):
                raise JohnvilleError(f"{name} should have {rows} rows, not shape {values.shape}.")
        shapes = {name: values.shape[1:] for name, values in kept.items()}
        before = self._rows[0][1] if self._rows else kept
        if shapes != {name: values.shape[1:] for name, values in before.items()}:
            raise JohnvilleError(
                f"every step takes the same extras, with the same shapes: {list(before)}."
            )
        return kept


def _joined(pieces: tuple[Columns, ...]) -> Columns:
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}


def _at(columns: Columns, rows: Any) -> Columns:
    return {name: column[rows] for name, column in columns.items()}


def _trajectory(rows: Columns, extras: Columns, own: slice, end: _Ending, seat: int) -> Trajectory:
    place = int(end.last.table.searchsorted(end.table))
    is_kept = end.table in end.last.table[place : place + 1]
    return Trajectory(
        end.table,
        seat,
        **{x: rows[x][own] for x in ("observation", "action_mask", "action", "reward", "returns")},
        extras=_at(extras, own),
        truncated=end.truncated,
        last_observation=end.last.observation[place, seat] if is_kept else None,
        last_state=end.last.state[place] if is_kept else None,
    )


@entry
def _discount(rewards: Rewards, is_last: Flags, gamma: float, returns: Rewards) -> None:
    later = 0.0
    for row in range(len(rewards) - 1, -1, -1):
        later = returns[row] = rewards[row] + (0.0 if is_last[row] else gamma * later)
