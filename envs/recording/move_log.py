"""Keeps only the moves of games that are not recorded, and plays them again for their events.

A step then costs next to nothing, and only a caller who reads events pays for them.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.engine.kernel import entry
from johnville.engine.seats import members_of
from johnville.engine.structs import Flags, Ints, struct_at, unsigned
from johnville.envs.config import Config
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.core.layout import WAIT
from johnville.envs.recording.recorder import EventLog, Recorder

_FIRST_CAPACITY = 64


class MoveLog(OwnsArrays, ABC):
    def __init__(self, config: Config) -> None:
        self._config = config
        self._reruns: dict[int, _Rerun] = {}

    @abstractmethod
    def begin(self, which: Flags) -> None:
        """New games have begun at the marked tables."""

    @abstractmethod
    def note(self, tables: Ints, seats: Ints, actions: Ints) -> None:
        """These moves were made, one per row."""

    def note_seat(self, seat: int, action: int) -> None:
        """`note`, for one seat of the first table."""
        self.note(np.array([0]), np.array([seat]), np.array([action]))

    @abstractmethod
    def _actions_at(self, table: int) -> Sequence[bytes]:
        """The current game's actions in order, without `wait`: a run for each seat, or for all."""

    def event_log(self, games: NDArray[np.void], table: int) -> EventLog:
        game = games[table : table + 1]
        if table not in self._reruns:
            self._reruns[table] = _Rerun(self._config, game)
        return self._reruns[table].until(game["core"]["rounds"].item(), self._actions_at(table))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_reruns": {}}


class LoneMoveLog(MoveLog):
    """For one table whose seats answer each round in their order."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._actions = bytearray()

    def begin(self, which: Flags) -> None:
        self._reruns.clear()
        self._actions.clear()

    def note(self, tables: Ints, seats: Ints, actions: Ints) -> None:
        # An action fits in one byte. The other seven read as `wait`.
        self._actions += actions.tobytes()

    def note_seat(self, seat: int, action: int) -> None:
        self._actions.append(action)

    def _actions_at(self, table: int) -> Sequence[bytes]:
        return [_without_waits(bytes(self._actions))]


class RingMoveLog(MoveLog):
    """For any tables. Each step takes one slot of a ring, which grows to hold the oldest game."""

    def __init__(self, config: Config, count: int) -> None:
        super().__init__(config)
        self._players = config.options.players
        self._ring = np.zeros((_FIRST_CAPACITY, count * self._players), np.uint8)
        self._began = np.zeros(count, np.int64)
        self._step, self._full_at = 0, _FIRST_CAPACITY

    def begin(self, which: Flags) -> None:
        _set_marked(self._began, which, self._step)
        if self._reruns:
            self._reruns = {x: rerun for x, rerun in self._reruns.items() if not which[x]}

    def note(self, tables: Ints, seats: Ints, actions: Ints) -> None:
        if self._step == self._full_at:
            self._make_room()
        _fill_slot(self._ring, self._step, self._players, tables, seats, actions)
        self._step += 1

    def _actions_at(self, table: int) -> Sequence[bytes]:
        slots = np.arange(self._began[table], self._step) % len(self._ring)
        steps = self._ring.reshape(len(self._ring), -1, self._players)[slots, table]
        return [_without_waits(seat.tobytes()) for seat in steps.T]

    def _make_room(self) -> None:
        oldest, old = int(self._began.min()), self._ring
        if self._step - oldest == len(old):
            self._ring = np.zeros((len(old) * 3 // 2, old.shape[1]), np.uint8)
            for step in range(oldest, self._step):
                self._ring[step % len(self._ring)] = old[step % len(old)]
        self._full_at = oldest + len(self._ring)


@entry
def _fill_slot(
    ring: NDArray[np.uint8], step: int, players: int, tables: Ints, seats: Ints, actions: Ints
) -> None:
    cells = ring[step % len(ring)]
    for cell in range(len(cells)):
        cells[unsigned(cell)] = WAIT
    for row in range(len(actions)):
        cells[unsigned(tables[row] * players + seats[row])] = actions[row]


@entry
def _set_marked(values: Ints, which: Flags, value: int) -> None:
    """As `np.putmask`, which costs a hundredth of a batch's step."""
    for index in range(len(values)):
        values[unsigned(index)] = value if which[unsigned(index)] else values[unsigned(index)]


def _without_waits(actions: bytes) -> bytes:
    return actions.replace(bytes([WAIT]), b"")


class _Rerun:
    """One game again from its seed, and this time recorded."""

    def __init__(self, config: Config, game: NDArray[np.void]) -> None:
        self._spec, self._recorder = config.game, Recorder(config)
        self._games = game.view(np.uint8).copy().view(game.dtype)
        self._core = core = struct_at(self._games).core
        self._noted_forced, core.skips_forced = not core.skips_forced, False
        core.series, core.games, core.log.recording = core.seed, 0, True
        core.log.tape.readers = 0
        self._reward, self._done = np.zeros((1, core.players)), np.ones(1, np.bool_)
        self._played = [0] * core.players
        core.max_rounds = core.rounds
        self._spec.deal(self._games, self._done)
        self._recorder.begin(self._games, self._done)

    def until(self, rounds: int, actions: Sequence[bytes]) -> EventLog:
        """Answers to a round that is still open have made no event, so they are left for later."""
        core, now = self._core, self._core.now
        core.max_rounds = rounds
        while core.rounds < rounds:
            first = self._spec.actions.first.item(now.phase)
            forced = [] if self._noted_forced else members_of(now.forced)
            for seat in members_of(now.waiting):
                if seat in forced:
                    action = first + members_of(now.offered[seat])[0]
                else:
                    run = seat % len(actions)
                    action = actions[run][self._played[run]]
                    self._played[run] += 1
                self._spec.play_seat(self._games, seat, action, self._reward, self._done)
            self._recorder.collect(self._games)
        return self._recorder.event_log(0, previous=False)
