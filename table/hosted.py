"""A game run by a person: rulings by tap, an undo, and dice that may be real."""

import copy
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from johnville.engine.dice import SCRIPT_LENGTH, feed_dice
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import listed
from johnville.engine.rounds import contend, seal
from johnville.engine.seats import members_of
from johnville.engine.structs import record_at
from johnville.table.commands import CallTime, Die, Expect, Ruling, Undo
from johnville.table.play import Play, Seating
from johnville.table.refusals import NOT_NOW, STALE, require
from johnville.table.screens import Card

Faces = tuple[int, ...]


@dataclass(frozen=True)
class Throw:
    """A call of the referee that may need dice."""

    call: Callable[[], object]
    asks: Callable[[Faces], tuple[int | None, str]]
    """Given the dice so far: who rolls the next (None for the GM), and what to call it."""

    then: Callable[[Faces], None]
    faces: Faces = ()


@dataclass(frozen=True)
class Mark:
    """All that a ruling can change, as it stood before."""

    record: bytes
    events: int
    lines: int
    scenario: Any
    notes: Any
    last_roll: "tuple[Mark, Faces] | None"


class Hosted(Play):
    notes: Any
    """A game's own dataclass of immutable values: what its GM would otherwise keep in mind."""

    def __init__(self, seating: Seating) -> None:
        self.length, self._real_dice = seating.length, seating.real_dice
        self.throw: Throw | None = None
        """Set while a real die is awaited."""

        self._last_roll: tuple[Mark, Faces] | None = None
        self._undo: list[Mark] = []
        super().__init__(seating)

    @abstractmethod
    def secret_cards(self) -> list[Card]:
        """Every sheet, for the GM alone."""

    @abstractmethod
    def _console(self) -> dict[str, Any]: ...

    @abstractmethod
    def _rule(self, ruling: Ruling) -> None:
        """Refuse before changing anything, or else apply the ruling."""

    @abstractmethod
    def _call_time(self) -> None: ...

    @abstractmethod
    def _on_answered(self, words: str) -> None:
        """Play on from a round that everyone has answered."""

    @property
    def awaits_bots_die(self) -> bool:
        roller = self.throw.asks(self.throw.faces)[0] if self.throw else None
        return roller is not None and self.people[roller].is_bot_run

    def console(self) -> dict[str, Any]:
        """What the GM's controls need."""
        console = self._console() | {"can_undo": bool(self._undo), "length": self.length}
        if self.throw:
            _, title = self.throw.asks(self.throw.faces)
            console |= {"stage": "wait" if self.awaits_bots_die else "die", "die": title}
        return console

    def rule(self, ruling: Ruling) -> None:
        require(ruling.turn == self.turn, STALE)
        if isinstance(ruling, Expect):
            self.length = ruling.length
            return
        if isinstance(ruling, Undo):
            require(self._undo, "nothing can be undone: dice, spends and revealed bids stand.")
            self._restore(self._undo.pop())
            self.feed.add("room", "The last ruling is taken back.")
        elif isinstance(ruling, Die):
            require(self.throw, NOT_NOW)
            assert self.throw
            self._undo.clear()
            self._cast(replace(self.throw, faces=(*self.throw.faces, ruling.face)))
        else:
            require(not self.throw and not self.is_over, NOT_NOW)
            self._rule_undoably(ruling)
        self.turn += 1
        self._collect()

    def _rule_undoably(self, ruling: Ruling) -> None:
        self._undo.append(self._mark())
        try:
            if isinstance(ruling, CallTime):
                self._call_time()
            else:
                self._rule(ruling)
        except ValueError:
            self._undo.pop()
            raise

    def _seal(self, seat: int, choice: int, words: str) -> None:
        seal(self.now, seat, choice)
        if not self.waiting:
            self._on_answered(words)

    def _cast(self, throw: Throw) -> None:
        """Call the referee. If it reaches for a die that nobody has typed in, step back and ask."""
        # A roll-off that outlasts the script starts again, which favours nobody.
        throw = throw if len(throw.faces) <= SCRIPT_LENGTH else replace(throw, faces=())
        before, dice = self.tables.games.tobytes(), self.game.core.dice
        untouched = dice.state
        feed_dice(dice, throw.faces)
        throw.call()
        has_drawn = dice.state != untouched
        if has_drawn and self._real_dice:
            self._load(before)
            self.throw = throw
            return
        if has_drawn or throw.faces:
            self._undo.clear()
        self.throw = None
        self._collect()
        throw.then(throw.faces)

    def _settle_auction(self, settle: Callable[[], None], then: Callable[[], None]) -> None:
        bids = dict(enumerate(self.now.choice[: len(self.people)].tolist()))

        def asks(faces: Faces) -> tuple[int, str]:
            tied, left = _leaders(bids), list(faces)
            while len(left) >= len(tied):
                tied = _leaders({seat: left.pop(0) for seat in tied})
            roller = tied[len(left)]
            names = listed([self.names[seat] for seat in tied])
            return roller, f"{names} tie at {bids[roller]}. {self.names[roller]}'s die:"

        self._undo.clear()
        self._cast(Throw(settle, asks, lambda faces: then()))

    def _roll(self, call: Callable[[], object], then: Callable[[], None], faces: Faces) -> None:
        """The active seat's roll. Its ruling can be amended afterwards, but not its die."""
        seat, mark = int(self.game.public.active), self._mark()

        def remember(used: Faces) -> None:
            self._last_roll = mark, used
            then()

        self._cast(Throw(call, lambda _: (seat, f"{self.names[seat]}'s die:"), remember, faces))

    def _rewind_roll(self) -> Faces:
        """Go back to just before the last roll. The dice's stream goes back too, so it repeats."""
        assert self._last_roll
        mark, faces = self._last_roll
        self._restore(mark)
        self.feed.add("room", "The ruling is changed. The die stands.")
        return faces

    def _mark(self) -> Mark:
        record, notes = self.tables.games.tobytes(), copy.copy(self.notes)
        lines = len(self.feed.lines)
        return Mark(record, len(self.events), lines, self.scenario, notes, self._last_roll)

    def _restore(self, mark: Mark) -> None:
        self._load(mark.record)
        self._forget_events_from(mark.events)
        self.feed.undo_from(mark.lines)
        self.scenario, self.notes = mark.scenario, copy.copy(mark.notes)
        self.throw, self._last_roll = None, mark.last_roll

    def _game_at(self, mark: Mark) -> Any:
        return record_at(np.frombuffer(bytearray(mark.record), self.tables.games.dtype))

    def _load(self, record: bytes) -> None:
        self.tables.as_bytes()[0] = np.frombuffer(record, np.uint8)


def _leaders(values: dict[int, int]) -> list[int]:
    leaders, best = 0, 0
    for seat, value in values.items():
        leaders, best = uncompiled(contend)(leaders, best, seat, value)
    return members_of(leaders)
