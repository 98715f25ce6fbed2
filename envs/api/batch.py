"""Many tables at once, with one row per pending decision: the fastest way to play."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from johnville.engine.events import Event
from johnville.engine.structs import Flags, Floats, Ints, Masks, Rewards
from johnville.engine.view import SeatView
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.core.decision_buffer import DecisionBuffer
from johnville.envs.core.loops import DONE
from johnville.envs.core.reset_options import Seeds


class Turn(NamedTuple):
    """The decisions now pending, and what the last step did.

    The next `step` or `reset` overwrites these arrays: copy what you keep.
    """

    observation: Floats
    """[rows, features]"""

    action_mask: Masks
    """[rows, actions]"""

    table: Ints
    """[rows]"""

    seat: Ints
    """[rows]"""

    reward: Rewards
    """[tables, players]"""

    done: Flags
    """[tables]: the game ended, and the rows belong to the table's next one."""

    truncated: Flags
    """[tables]: of those done, the ones that `max_cycles` cut short."""

    illegal: Flags
    """[tables, players]: the seat's action was illegal, and was replaced."""


class BatchGame(OwnsArrays):
    """Many games at once. A game's `batch_env()` makes it.

    Observation: a `Turn`, with a row for each pending decision. Forced moves are made for you.
    Actions: an array with the number of one of `action_names` for each row.
    Reward: `Turn.reward` holds what the last step paid to each seat of each table.
    Ending: `Turn.done` marks a table whose game ended. Its next game starts in the same step.
    """

    def __init__(self, config: Config, tables: int, threads: int = 1) -> None:
        self.tables = BatchedState(
            config, tables, skips_forced=True, threads=threads, keeps_moves=True
        )
        self.action_names = config.game.actions.names
        self._buffer = DecisionBuffer(self.tables)
        self._truncated = self.tables.done.copy()

    @property
    def unwrapped(self) -> "BatchGame":
        return self

    def reset(self, seed: Seeds = None, options: Mapping[str, Any] | None = None) -> Turn:
        """Start a game at every table, from one seed for all or a list with one for each."""
        self.tables.reset_many(seed, options)
        self.tables.illegal.forget()
        self._truncated.fill(False)
        return self._turn()

    def step(self, actions: Any) -> Turn:
        """Play one action per row of the last turn."""
        tables = self.tables
        tables.require_started()
        tables.reward.fill(0)
        tables.done.fill(False)
        tables.illegal.forget()
        news = self._buffer.answer(actions)
        if tables.config.adapter.max_cycles:
            self._truncated[:] = tables.truncated
        if news & DONE:
            tables.deal(tables.done)
        return self._turn()

    def state(self) -> Floats:
        """[tables, state features], with all secrets: for centralised critics, not players."""
        return self.tables.state()

    def record(self, table: int = 0, *, previous: bool = False) -> list[Event]:
        """The events of a table's current game or, with `record=True`, of the one before it."""
        return self.tables.record(table, previous=previous).events

    def view(self, table: int, seat: int | None) -> SeatView:
        """What a seat of one table knows, with named fields. None gives a spectator's view."""
        return self.tables.view(table, seat)

    def _turn(self) -> Turn:
        tables, rows = self.tables, self._buffer.ask(self._buffer.everyone)
        return Turn(*rows, tables.reward, tables.done, self._truncated, tables.illegal.flags)
