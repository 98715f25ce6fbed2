"""All that a seat has been shown, found again by playing the game's log in a game of its own.

So it is the same whoever sat there, and whatever was undone, mended or lost with the server.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.engine.moves import Answer, Declare, SeatMove
from johnville.engine.seats import members_of
from johnville.engine.session import Entry
from johnville.engine.structs import Masks
from johnville.envs.api.session_history import history_of
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.layout import WAIT
from johnville.envs.core.observing import write_observations
from johnville.envs.game import GameSpec, ObservationKind
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.play import Play

States = NDArray[np.void]


class Row(NamedTuple):
    """One row of an agent's arrays."""

    observation: NDArray[Any]
    action_mask: Masks

    @property
    def has_choice(self) -> bool:
        return int(self.action_mask.sum()) > 1

    def __bytes__(self) -> bytes:
        return self.observation.tobytes() + self.action_mask.tobytes()


def row_of(game: GameSpec, states: States, seat: int, kind: ObservationKind) -> Row:
    """A human GM can go beyond what any agent was trained on, as with a tenth nap. That is cut."""
    layout, names, first = game.layout(kind), game.actions.names, game.actions.first.tolist()
    out, mask = np.empty((1, layout.size), layout.dtype), np.empty((1, len(names)), np.int8)
    write_observations(game, kind, states, np.zeros(1, np.int64), np.full(1, seat), out, mask)
    start = first[states["core"]["now"]["phase"].item(0)]
    mask[:, min((x for x in first if x > start), default=len(names)) :] = 0
    return Row(out.clip(*layout.limits), mask)


class Recall(ABC):
    """Make it beside the game. After that it reads only what it is given, so any thread will do."""

    def __init__(self, play: Play[Any], seat: int, kind: ObservationKind) -> None:
        self._config, self._seat, self._kind = play.config, seat, kind
        self._source, self._followed = play, play.game.log[:1]
        self._past: list[Row] = []

    def suits(self, play: Play[Any]) -> bool:
        """Not once the room has been rebuilt, or a word of the deal has been respelt."""
        return play is self._source and play.game.log[0] is self._followed[0]

    def rows(self, log: Sequence[Entry], states: States) -> list[Row]:
        """The seat's observations in order. The last is of `states`, the decision now open."""
        for entry in log[len(self._followed) :]:
            self._follow(entry)
            self._followed.append(entry)
        return [*self._past, *self._rows_now(states)]

    @abstractmethod
    def _follow(self, entry: Entry) -> None: ...

    @abstractmethod
    def _rows_now(self, states: States) -> list[Row]: ...


def recall_of(play: Play[Any], seat: int, kind: ObservationKind) -> Recall:
    if isinstance(play, HostedPlay):
        return _HostedRecall(play, seat, kind)
    return _SimulatedRecall(play, seat, kind)


class _SimulatedRecall(Recall):
    """A room asks for forced moves. The arena does not, and these are the arena's very rows."""

    def __init__(self, play: Play[Any], seat: int, kind: ObservationKind) -> None:
        super().__init__(play, seat, kind)
        config = replace(play.config, adapter=Config.of(play.config.game.name, {}).adapter)
        self._as_room = BatchedState(config, 1, skips_forced=False)
        self._as_arena = BatchedState(config, 1, skips_forced=True)
        self._as_arena.keep_history((kind != "features") << seat)
        self._seed = int(play.game.state.core.series)

    def rows(self, log: Sequence[Entry], states: States) -> list[Row]:
        if not self._as_room.started:
            self._as_room.reset(self._seed)
            self._as_arena.reset(self._seed)
            self._read_pages()
        return super().rows(log, states)

    def _follow(self, entry: Entry) -> None:
        move = entry.move
        assert isinstance(move, Answer)
        assert move.choice is not None
        action = self._config.game.actions.first.item(entry.situation.phase) + move.choice
        is_forced = move.seat in members_of(self._as_room.cores["now"]["forced"][0])
        self._as_room.play_seat(move.seat, action)
        if not is_forced:
            self._play(move.seat, action)
            self._read_pages()

    def _read_pages(self) -> None:
        while self._as_arena.behind.item(0):
            self._play(self._seat, WAIT)

    def _play(self, seat: int, action: int) -> None:
        if seat == self._seat:
            self._past.append(self._row_of(self._as_arena.games))
        self._as_arena.play_seat(seat, action)

    def _rows_now(self, states: States) -> list[Row]:
        return [self._row_of(self._as_arena.games)]

    def _row_of(self, states: States) -> Row:
        return row_of(self._config.game, states, self._seat, self._kind)


class _HostedRecall(Recall):
    """A person who speaks up makes no move, so those turns reach the seat as events alone."""

    def __init__(self, play: HostedPlay, seat: int, kind: ObservationKind) -> None:
        super().__init__(play, seat, kind)
        self._game, self._templates_used = play.game.rewound(), set[str]()
        self._bot = play.bot_at(self._game, seat, self._templates_used)
        self._read_up_to = 0
        self._before: dict[int, tuple[int, int]] = {}
        """By position in the log, how many rows there were before it, and `_read_up_to`."""

    def rows(self, log: Sequence[Entry], states: States) -> list[Row]:
        """After a mend, it goes back only as far as the log has other entries."""
        same = sum(takewhile(bool, map(operator.is_, self._followed, log)))
        if same < len(self._followed):
            rows, self._read_up_to = self._before[same]
            del self._followed[same:], self._past[rows:]
            self._game.cut(same)
            self._templates_used.clear()
            self._templates_used.update(filter(None, map(_template_of, self._followed)))
        return super().rows(log, states)

    def _follow(self, entry: Entry) -> None:
        move = entry.move
        assert move
        self._before[len(self._followed)] = len(self._past), self._read_up_to
        if isinstance(move, SeatMove) and move.seat == self._seat:
            rows = self._rows_now(self._bot().states())
            if rows[-1].has_choice:
                self._past += rows
                self._read_up_to = len(self._game.log)
        if template := _template_of(entry):
            self._templates_used.add(template)
        self._game.append(entry.number, move)

    def _rows_now(self, states: States) -> list[Row]:
        """One for each page of events. In all but the last, the seat can only wait."""
        game = self._config.game
        now = row_of(game, states, self._seat, "features")
        if self._kind == "features":
            return [now]
        pages, masks = history_of(game, self._game, self._seat, self._read_up_to, states)
        masks[-1] = now.action_mask
        if self._kind == "both":
            pages = np.hstack([now.observation.repeat(len(pages), axis=0), pages])
        pages = pages.clip(*game.layout(self._kind).limits)
        return [Row(pages[at : at + 1], masks[at : at + 1]) for at in range(len(pages))]


def _template_of(entry: Entry) -> str | None:
    return entry.move.template if isinstance(entry.move, Declare) else None
