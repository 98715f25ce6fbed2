"""Any number of games in one array. Every adapter is a thin face on this."""

import os
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from johnville.engine.core import MAX_ROUNDS, OVER
from johnville.engine.errors import JohnvilleError, whole_number
from johnville.engine.seats import MAX_SEATS, NOBODY
from johnville.engine.seeds import seed_or_new, spawn
from johnville.engine.structs import (
    Flags,
    Floats,
    Ints,
    Masks,
    blank,
    dtype_of,
    snapshot,
    struct_at,
)
from johnville.engine.tape import is_read_by
from johnville.engine.view import SeatView, Seen
from johnville.envs.config import Config
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.core.illegal import IllegalActions
from johnville.envs.core.layout import WAIT
from johnville.envs.core.loops import DONE, MANY_MOVES, REFUSED, keep_history
from johnville.envs.core.observing import has_yet_to_act, write_observations
from johnville.envs.core.reset_options import Seeds, seed_of_each, sheets_in
from johnville.envs.core.threads import MAX_THREADS, is_worth_sharing, threaded
from johnville.envs.game import ObservationKind
from johnville.envs.recording.move_log import MoveLog
from johnville.envs.recording.recorder import EventLog, Recorder
from johnville.envs.records import Record

MAX_TABLES = 1 << 20
EVERY_SEAT = (1 << MAX_SEATS) - 1

_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)
_ONE = [np.array([number], np.int64) for number in range(MAX_SEATS)]


class BatchedState(OwnsArrays):
    def __init__(
        self,
        config: Config,
        count: int,
        *,
        skips_forced: bool,
        threads: int = 1,
        keeps_moves: bool = False,
        games: NDArray[np.void] | None = None,
    ) -> None:
        """`keeps_moves` makes events available without recording, if only `play` changes games.

        `games` are `count` games under way, to be played on in place.
        """
        self.config = config
        self.count = whole_number("tables", count, 1, MAX_TABLES)
        self._threads = whole_number("threads", threads, 1, MAX_THREADS)
        self.is_threaded = self._threads > 1 and is_worth_sharing(self.count)
        self.players = config.options.players
        self.started = games is not None
        self._made_in: int | None = os.getpid()
        self._features = config.game.observation.size
        self._keeps_history = False
        self._actions = len(config.game.actions.names)

        self.reward = np.zeros((self.count, self.players))
        """What each seat has earned since the caller last zeroed this."""

        self.done = np.zeros(self.count, np.bool_)
        """Set when a table's game ends. The caller clears it."""

        self.memories: dict[object, Any] = {}
        """What each agent with memory has kept of these games. A reset drops it."""

        self.illegal = IllegalActions(config, self.count)
        self._recorder = Recorder(config) if config.recording else None
        self._move_log = MoveLog(config) if keeps_moves and not self._recorder else None
        self.games = blank(config.game.state_struct, self.count) if games is None else games
        self._bind()
        if games is None:
            self._configure(skips_forced)

    def _configure(self, skips_forced: bool) -> None:
        kinds = len(self.config.in_turn) or 1
        for table in range(min(kinds, self.count)):
            config, game = self.config.at(table), snapshot(self.games, table)
            game.core.players = config.options.players
            game.core.skips_forced = skips_forced
            game.core.max_rounds = config.adapter.max_cycles or MAX_ROUNDS
            game.core.log.recording = config.recording
            game.core.log.keeps_moves = self._move_log is not None
            config.game.configure(game, config.options, config.scenario)
            self.as_bytes()[table::kinds] = np.frombuffer(game, np.uint8)
        if self.config.adapter.observation != "features":
            self.keep_history(EVERY_SEAT)

    def keep_history(self, seats: int | Ints) -> None:
        """Say which seats may observe history: one set, as bits, or one for each table.

        Call it before their games begin. A seat with more than a page of events to see is then
        asked for an extra `wait`. By default the option `observation` decides for all seats.
        """
        keep_history(self.cores, np.full(self.count, seats, np.int64))
        self._keeps_history = bool(np.any(seats))

    def as_bytes(self) -> NDArray[np.uint8]:
        """A row for each game. Rows of bytes copy far faster than structs do."""
        return self._bytes

    def _bind(self) -> None:
        game = self.config.game
        self.game = threaded(game, self._threads) if self.is_threaded else game
        self._bytes = self.games.view(np.uint8).reshape(self.count, -1)
        self.cores = self.games["core"]
        self._sheets_given = self.cores["sheets_given"]
        self.truncated: Flags = self.cores["truncated"]
        self.behind = self.cores["behind"]
        self.have_acted = self.cores["have_acted"]
        self.waiting = self.cores["now"]["waiting"]

    @property
    def is_new_copy(self) -> bool:
        """Whether these tables were copied, pickled or forked since their last reset."""
        return self._made_in != os.getpid()

    def reset(self, seed: int | None, options: Mapping[str, Any] | None = None) -> None:
        """Start a game at every table. Without a seed, each carries on its own series."""
        first = None if seed is None else seed_or_new(seed)
        self._prepare(options, first)
        self._deal_all()

    def reset_many(self, seed: Seeds, options: Mapping[str, Any] | None) -> None:
        """`reset`, which also takes a list with a seed or None for each table."""
        seeds = seed_of_each(seed, self.count)
        if seeds is None:
            return self.reset(cast(int | None, seed), options)
        self._prepare(options, None)
        seeded = [table for table, seed in enumerate(seeds) if seed is not None]
        self.cores["series"][seeded] = np.array([seeds[table] for table in seeded], np.uint64)
        self.cores["games"][seeded] = 0
        self._deal_all()

    def _prepare(self, options: Mapping[str, Any] | None, first: int | None) -> None:
        if options or self._sheets_given[0]:
            self._give_sheets(sheets_in(options or None, self.config))
        if self.is_new_copy or not self.started:
            # Vector wrappers make their slots by copying, and those must not all play one series.
            first = seed_or_new(first, bits=64)
            self.started, self._made_in = True, os.getpid()
        if first is not None:
            # The first table takes the seed itself, so a batch of one plays what a lone game does.
            self.cores["series"][0] = first
            if self.count > 1:
                self.cores["series"][1:] = spawn(first, "tables", self.count - 1)
            self.cores["games"] = 0

    def _deal_all(self) -> None:
        self.memories.clear()
        self.done.fill(True)
        self.deal(self.done)
        self.done.fill(False)
        self.reward.fill(0)

    def deal(self, which: Flags) -> None:
        """Start the next game at the marked tables."""
        self.game.deal(self.games, which)
        if self._recorder:
            self._recorder.begin(self.games, which)
            self._collect(self._recorder)
        elif self._move_log:
            self._move_log.begin(which)

    def play(self, tables: Ints, seats: Ints, actions: Ints) -> int:
        """Make one move per row, and return the news: `PAID`, `DONE`, both or neither."""
        news = self.game.play(self.games, tables, seats, actions, self.reward, self.done)
        if news == REFUSED:
            _, masks = self.observe(tables, seats)
            return self.play(tables, seats, self.illegal.mend(tables, seats, actions, masks))
        return self.note_moves(news)

    def note_moves(self, news: int) -> int:
        """Keep the logs, after moves that were not refused. Returns the news, as `play` does."""
        if self._recorder:
            return news | self._collect(self._recorder)
        return news if news < MANY_MOVES else self._make_room(news)

    def note_step(self, news: int) -> None:
        """The game's `step` has played and dealt, as `play` and `deal` would have."""
        if news & MANY_MOVES:
            self._make_room(news)
        if news & DONE and self._move_log:
            self._move_log.begin(self.done)

    def _make_room(self, news: int) -> int:
        if self._move_log:
            self._move_log.make_room(self.games)
        return news & ~MANY_MOVES

    def _collect(self, recorder: Recorder) -> int:
        """Empty the logs, and play on wherever a full one stopped the game. Returns the news."""
        recorder.collect(self.games)
        news = 0
        while self._keeps_history:
            is_open = (self.cores["now"]["phase"] != OVER) & ~self.truncated
            stopped = np.flatnonzero(is_open & (self.waiting == 0) & (self.behind == 0))
            if not len(stopped):
                break
            seats, waits = np.full_like(stopped, NOBODY), np.full_like(stopped, WAIT)
            news |= self.game.play(self.games, stopped, seats, waits, self.reward, self.done)
            recorder.collect(self.games)
        return news

    def observe(
        self, tables: Ints, seats: Ints, observation: ObservationKind = "features"
    ) -> tuple[NDArray[Any], Masks]:
        """One seat's observation and mask per row, in new arrays. Looking changes nothing."""
        rows, layout = len(tables), self.config.game.layout(observation)
        out = np.empty((rows, layout.size), layout.dtype)
        masks = np.empty((rows, self._actions), _INT8)
        write_observations(self.game, observation, self.games, tables, seats, out, masks)
        return out, masks

    def observe_one(
        self, table: int, seat: int, observation: ObservationKind
    ) -> tuple[NDArray[Any], Masks]:
        """`observe`, for one row."""
        game, games = self.config.game, self.games[table : table + 1]
        layout, mask = game.layout(observation), np.empty(self._actions, _INT8)
        out = np.empty(layout.size, layout.dtype)
        if observation == "features":
            game.observe_seat(games, seat, out, mask)
        else:
            write_observations(game, observation, games, _ONE[0], _ONE[seat], out[None], mask[None])
        return out, mask

    def is_first(self, tables: Ints, seats: Ints) -> Flags:
        """For each row, whether the seat has yet to act in its game: the time to clear a memory."""
        return has_yet_to_act(self.have_acted, tables, seats)

    def play_seat(self, seat: int, action: int) -> int:
        """`play`, for one seat of the first table."""
        news = self.game.play_seat(self.games, seat, action, self.reward, self.done)
        if news == REFUSED:
            return self.play(np.array([0]), np.array([seat]), np.array([action]))
        return self.note_moves(news)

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
        return self.event_log(table, previous=previous).record()

    def event_log(self, table: int, *, previous: bool = False) -> EventLog:
        self.require_started()
        table = whole_number("table", table, 0, self.count - 1)
        if self._recorder:
            return self._recorder.event_log(table, previous)
        if self._move_log and not previous:
            return self._move_log.event_log(self.games, table)
        raise JohnvilleError("that game was not kept: make the environment with record=True.")

    def view(
        self, table: int, seat: int | None, observation: ObservationKind | None = None
    ) -> SeatView:
        """What a seat knows, or with None a spectator.

        Its array is of the kind `observation`. By default that is the option's, if the seat's
        history is kept, and else the features.
        """
        self.require_started()
        table = whole_number("table", table, 0, self.count - 1)
        config = self.config.at(table)
        if seat is not None:
            seat = whole_number("seat", seat, 0, self.players - 1)
        games, seen = self.games[table : table + 1], self.seen_by(table, seat)
        view = self.game.viewing.view_of(games, seat, config.options, config.scenario, seen)
        if seat is None:
            return view
        kind = observation or self._kind_for_view(table, seat)
        return view.observing(self.observe_one(table, seat, kind)[0])

    def seen_by(self, table: int, seat: int | None) -> Seen:
        """The events of a view. There are none unless the games are kept."""
        return self.event_log(table).seen_by(seat) if self._recorder or self._move_log else list

    def arrays_for_views(self, tables: Ints, seats: Ints) -> NDArray[Any] | list[NDArray[Any]]:
        """For each row, the `observation` of its view."""
        if self.config.adapter.observation == "features":
            return self.observe(tables, seats)[0]
        places = zip(tables.tolist(), seats.tolist(), strict=True)
        return [self.observe_one(*each, self._kind_for_view(*each))[0] for each in places]

    def _kind_for_view(self, table: int, seat: int) -> ObservationKind:
        kind = self.config.adapter.observation
        if kind == "features" or is_read_by(snapshot(self.games, table).core.log.tape, seat):
            return kind
        return "features"

    def require_started(self) -> None:
        if not self.started:
            raise JohnvilleError("no game has begun: call reset() first.")

    def _give_sheets(self, sheets: Sequence[object] | None) -> None:
        if sheets is not None:
            scratch = blank(self.game.state_struct, len(self.config.in_turn) or 1)
            for table, (seat, sheet) in product(range(len(scratch)), enumerate(sheets)):
                config, game = self.config.at(table), struct_at(scratch, table)
                self.game.give_sheet(game, seat, sheet, config.options, config.scenario)
            self.games["given_sheets"] = scratch["given_sheets"][
                np.arange(self.count) % len(scratch)
            ]
        self._sheets_given[:] = sheets is not None

    # A copied dtype is equal but not the same object, which slows every call of a kernel.
    def __getstate__(self) -> dict[str, Any]:
        views = (
            "_bytes",
            "cores",
            "_sheets_given",
            "truncated",
            "behind",
            "have_acted",
            "waiting",
            "game",
        )
        kept = {key: value for key, value in vars(self).items() if key not in views}
        return {**kept, "_made_in": None, "games": self.games.view(np.uint8)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.games = self.games.view(dtype_of(self.config.game.state_struct))
        self._bind()
