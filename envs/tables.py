"""Any number of games in one array. Every adapter is a thin face on this."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from johnville.engine.core import MAX_ROUNDS
from johnville.engine.errors import JohnvilleError, unknown, whole_number
from johnville.engine.seeds import seed_or_new, spawn
from johnville.engine.structs import (
    Flags,
    Floats,
    Ints,
    Masks,
    blank,
    dtype_of,
    record_at,
    snapshot,
)
from johnville.engine.view import SeatView
from johnville.envs.config import Config
from johnville.envs.illegal import IllegalActions
from johnville.envs.loops import REFUSED
from johnville.envs.recorder import Chronicle, Recorder
from johnville.envs.records import Record
from johnville.envs.threads import MAX_THREADS, threaded

MAX_TABLES = 1 << 20

_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)


class Tables:
    def __init__(self, config: Config, count: int, *, skips_forced: bool, threads: int = 1) -> None:
        self.config = config
        self.count = whole_number("tables", count, 1, MAX_TABLES)
        self._threads = whole_number("threads", threads, 1, MAX_THREADS)
        self.players = config.options.players
        self.started = False
        self._features = config.game.observation.size
        self._actions = len(config.game.actions.names)

        self.reward = np.zeros((self.count, self.players))
        """What each seat has earned since the caller last zeroed this."""

        self.done = np.zeros(self.count, np.bool_)
        """Set when a table's game ends. The caller clears it."""

        self.illegal = IllegalActions(config, self.count)
        self._recorder = Recorder(config) if config.recording else None
        self.games = blank(config.game.record, self.count)
        first = record_at(self.games)
        first.core.players = self.players
        first.core.skips_forced = skips_forced
        first.core.max_rounds = config.adapter.max_cycles or MAX_ROUNDS
        first.core.log.recording = config.recording
        config.game.configure(first, config.options, config.scenario)
        self.as_bytes()[1:] = self.as_bytes()[0]
        self._bind()

    @classmethod
    def mixed(cls, configs: Sequence[Config], count: int) -> Self:
        """Tables that take `configs` in turn, for training. They keep no records."""
        mixed = cls(max(configs, key=lambda each: each.options.players), count, skips_forced=True)
        for first, config in enumerate(configs):
            mixed.as_bytes()[first :: len(configs)] = cls(config, 1, skips_forced=True).as_bytes()
        return mixed

    def as_bytes(self) -> NDArray[np.uint8]:
        """A row for each game. Rows of bytes copy far faster than records do."""
        return self.games.view(np.uint8).reshape(self.count, -1)

    def _bind(self) -> None:
        game = self.config.game
        self.game = threaded(game, self._threads) if self._threads > 1 else game
        self.cores = self.games["core"]
        self._sheets_given = self.cores["sheets_given"]
        self.truncated: Flags = self.cores["truncated"]
        self.waiting = self.cores["now"]["waiting"]

    def reset(self, seed: int | None, options: Mapping[str, Any] | None = None) -> None:
        """Start a game at every table. Without a seed, each carries on its own series."""
        first = None if seed is None and self.started else seed_or_new(seed, bits=64)
        if options or self._sheets_given[0]:
            self._give_sheets(options or {})
        if first is not None:
            # The first table takes the seed itself, so a batch of one plays what a lone game does.
            self.cores["series"][0] = first
            if self.count > 1:
                self.cores["series"][1:] = spawn(first, "tables", self.count - 1)
            self.cores["games"] = 0
        self.started = True
        self.done.fill(True)
        self.deal(self.done)
        self.done.fill(False)
        self.reward.fill(0)

    def deal(self, which: Flags) -> None:
        """Start the next game at the marked tables."""
        self.game.deal(self.games, which)
        if self._recorder:
            self._recorder.begin(self.games, which)

    def play(self, tables: Ints, seats: Ints, actions: Ints) -> int:
        """Make one move per row, and return the news: `PAID`, `DONE`, both or neither."""
        news = self.game.play(self.games, tables, seats, actions, self.reward, self.done)
        if news == REFUSED:
            _, masks = self.observe(tables, seats)
            return self.play(tables, seats, self.illegal.mend(tables, seats, actions, masks))
        if self._recorder:
            self._recorder.collect(self.games)
        return news

    def observe(self, tables: Ints, seats: Ints) -> tuple[Floats, Masks]:
        """One seat's observation and mask per row, in new arrays."""
        rows = len(tables)
        observations = np.empty((rows, self._features), _FLOAT32)
        masks = np.empty((rows, self._actions), _INT8)
        self.game.observe(self.games, tables, seats, observations, masks)
        return observations, masks

    def play_seat(self, seat: int, action: int) -> int:
        """`play`, for one seat of the first table."""
        news = self.game.play_seat(self.games, seat, action, self.reward, self.done)
        if news == REFUSED:
            return self.play(np.array([0]), np.array([seat]), np.array([action]))
        if self._recorder:
            self._recorder.collect(self.games)
        return news

    def observe_seat(self, seat: int) -> dict[str, Any]:
        """What one seat of the first table observes, in new arrays."""
        observation, mask = np.empty(self._features, _FLOAT32), np.empty(self._actions, _INT8)
        self.game.observe_seat(self.games, seat, observation, mask)
        return {"observation": observation, "action_mask": mask}

    def state(self) -> Floats:
        """Each table's whole state, secrets included."""
        self.require_started()
        states = np.zeros((self.count, self.game.state.size), np.float32)
        self.game.write_state(self.games, states)
        return states

    def record(self, table: int, *, previous: bool = False) -> Record:
        return self.chronicle(table, previous=previous).record()

    def chronicle(self, table: int, *, previous: bool = False) -> Chronicle:
        self.require_started()
        if not self._recorder:
            raise JohnvilleError("there is no record: make the environment with record=True.")
        return self._recorder.chronicle(whole_number("table", table, 0, self.count - 1), previous)

    def view(self, table: int, seat: int | None) -> SeatView:
        """What one seat knows, or with None, what a spectator does."""
        self.require_started()
        config = self.config
        table = whole_number("table", table, 0, self.count - 1)
        if seat is not None:
            seat = whole_number("seat", seat, 0, self.players - 1)
        events = self.chronicle(table).seen_by(seat) if self._recorder else []
        game = snapshot(self.games, table)
        return self.game.view_of(game, seat, config.options, config.scenario, events)

    def require_started(self) -> None:
        if not self.started:
            raise JohnvilleError("no game has begun: call reset() first.")

    def _give_sheets(self, options: Mapping[str, Any]) -> None:
        if not isinstance(options, Mapping):
            raise JohnvilleError("reset's options should be a dict, such as {'sheets': [...]}.")
        # PettingZoo wants unknown keys accepted, but a misspelling should not pass in silence.
        for key in options:
            if key != "sheets" and difflib.get_close_matches(str(key).lower(), ["sheets"], 1, 0.8):
                raise unknown("reset option", key, ["sheets"])
        sheets = options.get("sheets")
        if sheets is not None:
            if not isinstance(sheets, Sequence) or len(sheets) != self.players:
                raise JohnvilleError(f"sheets should be a list of {self.players}, one per seat.")
            scratch, config = blank(self.game.record), self.config
            for seat, sheet in enumerate(sheets):
                self.game.give_sheet(
                    record_at(scratch), seat, sheet, config.options, config.scenario
                )
            self.games["given_sheets"] = scratch["given_sheets"]
        self._sheets_given[:] = sheets is not None

    # A copied dtype is equal but not the same object, which slows every call of a kernel.
    def __getstate__(self) -> dict[str, Any]:
        views = ("cores", "_sheets_given", "truncated", "waiting", "game")
        kept = {key: value for key, value in vars(self).items() if key not in views}
        return {**kept, "games": self.games.view(np.uint8)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.games = state["games"].copy().view(dtype_of(self.config.game.record))
        self._bind()
