"""Keeps only the moves of games that are not recorded, and plays them again for their events.

A step then costs next to nothing, and only a caller who reads events pays for them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.engine.events import MOST_MOVES
from johnville.engine.seats import members_of
from johnville.engine.structs import Flags, struct_at
from johnville.envs.config import Config
from johnville.envs.recording.recorder import EventLog, Recorder


class MoveLog:
    """The kernels keep a game's moves in its state. Only a long game's earlier ones come here."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._earlier: dict[int, bytes] = {}
        self._reruns: dict[int, _Rerun] = {}

    def begin(self, which: Flags) -> None:
        """New games have begun at the marked tables."""
        if self._earlier or self._reruns:
            for table in which.nonzero()[0].tolist():
                self._earlier.pop(table, None)
                self._reruns.pop(table, None)

    def make_room(self, games: NDArray[np.void]) -> None:
        counts = games["core"]["log"]["moves"]
        for table in np.flatnonzero(counts > MOST_MOVES).tolist():
            self._earlier[table], counts[table] = self._moves_at(games, table), 0

    def event_log(self, games: NDArray[np.void], table: int) -> EventLog:
        game = games[table : table + 1]
        if table not in self._reruns:
            self._reruns[table] = _Rerun(self._config.at(table), game)
        seats, actions = divmod(np.frombuffer(self._moves_at(games, table), np.int16), 1 << 8)
        return self._reruns[table].until(game["core"]["rounds"].item(), seats, actions)

    def _moves_at(self, games: NDArray[np.void], table: int) -> bytes:
        log = games["core"]["log"]
        latest: bytes = log["cells"][table, : log["moves"][table]].tobytes()
        return self._earlier.get(table, b"") + latest

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_reruns": {}}


class _Rerun:
    """One game again from its seed, and this time recorded."""

    def __init__(self, config: Config, game: NDArray[np.void]) -> None:
        self._spec, self._recorder = config.game, Recorder(config)
        self._games = game.view(np.uint8).copy().view(game.dtype)
        self._core = core = struct_at(self._games).core
        self._noted_forced, core.skips_forced = not core.skips_forced, False
        core.series, core.games, core.log.recording = core.seed, 0, True
        core.log.keeps_moves, core.log.tape.readers = False, 0
        self._reward, self._done = np.zeros((1, core.players)), np.ones(1, np.bool_)
        self._played = 0
        core.max_rounds = core.rounds
        self._spec.deal(self._games, self._done)
        self._recorder.begin(self._games, self._done)

    def until(self, rounds: int, seats: NDArray[np.int16], actions: NDArray[np.int16]) -> EventLog:
        """Answers to a round that is still open have made no event, so they are left for later."""
        core, now = self._core, self._core.now
        core.max_rounds = rounds
        while core.rounds < rounds:
            first = self._spec.actions.first.item(now.phase)
            forced = [] if self._noted_forced else members_of(now.forced)
            moves = [(seat, first + members_of(now.offered[seat])[0]) for seat in forced]
            start = self._played
            self._played += int(now.waiting).bit_count() - len(forced)
            own = slice(start, self._played)
            for seat, action in (
                *moves,
                *zip(seats[own].tolist(), actions[own].tolist(), strict=True),
            ):
                self._spec.play_seat(self._games, seat, action, self._reward, self._done)
            self._recorder.collect(self._games)
        return self._recorder.event_log(0, previous=False)
