"""Many tables at once, with one row per pending decision: the fastest way to play."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from johnville.engine.events import Event
from johnville.engine.structs import Floats
from johnville.engine.view import SeatView
from johnville.envs.api.turn import EndedGames, Turn
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.core.layout import Layout
from johnville.envs.core.reset_options import Seeds
from johnville.envs.core.steppers import Rows, StagedStepper, Stepper


class BatchGame(OwnsArrays):
    """Many games at once. A game's `batch_env()` makes it.

    Observation: a `Turn`, with a row for each pending decision. Forced moves are made for you.
        With `observation="history"`, a seat may also get a row in which it can only `wait`.
    Actions: an array with the number of one of `action_names` for each row.
    Reward: `Turn.reward` holds what the last step paid to each seat of each table.
    Ending: `Turn.done` marks a table whose game ended. Its next game starts in the same step.
    """

    def __init__(self, config: Config, tables: int, threads: int = 1) -> None:
        self.tables = BatchedState(
            config, tables, skips_forced=True, threads=threads, keeps_moves=True
        )
        self.action_names = config.game.actions.names
        self._kind = config.adapter.observation
        self._truncated = self.tables.done.copy()
        self._may_truncate = bool(config.adapter.max_cycles)
        self._none_ended = EndedGames(
            config, np.empty(0, np.int64), self.tables.as_bytes()[:0].copy()
        )
        stepper = StagedStepper if config.recording or self.tables.is_threaded else Stepper
        self._stepper = stepper(self.tables, self._may_truncate or self._kind != "features")
        self.num_tables, self.players = self.tables.count, self.tables.players

    @property
    def layout(self) -> Layout:
        """Of a row's observation. `layout.named(turn.observation)` gives its entries by name."""
        return self.tables.config.game.layout(self._kind)

    @property
    def feature_names(self) -> list[str]:
        """The name of each entry of a row's observation."""
        return list(self.layout.names)

    @property
    def state_names(self) -> list[str]:
        """The name of each entry of a row of `state()`."""
        return list(self.tables.config.game.state.names)

    @cached_property
    def single_observation_space(self) -> Box:
        return self.layout.space()

    @cached_property
    def single_action_space(self) -> "Discrete[np.int64]":
        return Discrete(len(self.action_names))

    @cached_property
    def single_state_space(self) -> Box:
        return self.tables.config.game.state.space()

    @property
    def unwrapped(self) -> "BatchGame":
        return self

    def reset(self, seed: Seeds = None, options: Mapping[str, Any] | None = None) -> Turn:
        """Start a game at every table, from one seed for all or a list with one for each."""
        self.tables.reset_many(seed, options)
        self.tables.illegal.forget()
        self._truncated.fill(False)
        return self._turn(self._stepper.ask(), self._none_ended)

    def step(self, actions: Any) -> Turn:
        """Play one action per row of the last turn."""
        tables = self.tables
        tables.require_started()
        tables.illegal.forget()
        rows, ended = self._stepper.step(actions)
        if self._may_truncate:
            self._truncated.fill(False)
        return self._turn(rows, self._none_ended if ended is None else self._note_endings(ended))

    def state(self) -> Floats:
        """[tables, state features], with all secrets: for centralised critics, not players."""
        return self.tables.state()

    def record(self, table: int = 0, *, previous: bool = False) -> list[Event]:
        """The events of a table's current game or, with `record=True`, of the one before it."""
        return self.tables.record(table, previous=previous).events

    def view(self, table: int, seat: int | None) -> SeatView:
        """What a seat of one table knows, with named fields. None gives a spectator's view."""
        return self.tables.view(table, seat)

    def _note_endings(self, games: NDArray[np.uint8]) -> EndedGames:
        tables, table = self.tables, self.tables.done.nonzero()[0]
        if self._may_truncate:
            ended = games.view(tables.games.dtype)[:, 0]
            is_cut = self._truncated[table] = ended["core"]["truncated"]
            if self._kind == "features":
                table, games = table[is_cut], games[is_cut]
        return EndedGames(tables.config, table, games)

    def _turn(self, rows: Rows, ended: EndedGames) -> Turn:
        tables = self.tables
        results = tables.reward, tables.done, self._truncated, tables.illegal.flags
        # A named tuple's own constructor costs a hundredth of a step.
        turn = tuple.__new__(Turn, rows + results)
        turn.last, turn._have_acted = ended, tables.have_acted
        return turn
