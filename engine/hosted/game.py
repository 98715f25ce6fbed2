"""A game under a GM: the rulings that are legal now, and one method that applies any move.

The referee is never called until it has all the dice that it needs. So a die is a move like any
other, whether a person throws it or the game draws it, and the log alone gives the game again.
"""

import copy
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar

import numpy as np

from johnville.engine.core import Game, start_next_game
from johnville.engine.dice import Stream, d6, feed_dice
from johnville.engine.errors import require
from johnville.engine.events import ROW_WIDTH, Event, Rows, rows_in
from johnville.engine.moves import (
    Answer,
    CallTime,
    Declare,
    Description,
    Die,
    Expect,
    Move,
    NotHere,
    Respell,
    Ruling,
)
from johnville.engine.rounds import roll_off, seal
from johnville.engine.scenes import Thing
from johnville.engine.seats import members_of
from johnville.engine.session import STALE, Entry, Session, Situation
from johnville.engine.structs import blank, struct_at

NOT_NOW = "that ruling does not apply just now."

ROLL, ROLL_OFF = "roll", "roll_off"

_FACES = range(1, 7)
_MOVES_BETWEEN_CHECKPOINTS = 16
_STRUCTS = ("states", "state", "_now", "_public", "_dice")


@dataclass(frozen=True)
class DueDie:
    purpose: str
    seat: int | None
    """None for the GM's own."""

    tied: tuple[int, ...] = ()
    """In a roll-off: who rolls in this round of it, and below, their dice so far."""

    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Notes:
    """What a GM keeps in mind besides the referee's numbers. Each game adds its own."""

    length: int
    die: DueDie | None = None
    scene: str = ""
    things: tuple[Thing, ...] = ()
    has_asked: bool = False
    """Whether a seat has asked a question since play came here."""

    declared: Declare | None = None
    refused: tuple[Declare, ...] = ()
    """What the active seat has offered in this turn, to no avail."""


GameNotes = TypeVar("GameNotes", bound=Notes)


class HostedGame(Session, Generic[GameNotes]):
    notes: GameNotes

    def __init__(self, state: type[Game], options: Any, scenario: Any, seed: int) -> None:
        super().__init__(blank(state), options, scenario)
        core = self.state.core
        core.players, core.series, core.log.recording = options.players, seed, True
        start_next_game(core)
        self._checkpoints: list[tuple[int, int, bytes, GameNotes]] = []
        self._numbered = 0
        self._dice: Any = None

    def _open(self, notes: GameNotes, real_dice: bool) -> None:
        """End the set-up. The dice get a stream outside the state, which no mend turns back."""
        self.notes = notes
        if not real_dice:
            self._dice = struct_at(blank(Stream))
            self._dice.state = self.state.core.dice.state
        self._collect()
        self.log.append(Entry(0, None, self.situation, self.events.copy()))

    @abstractmethod
    def _rulings(self) -> list[Ruling]:
        """Those that suit the stage of play."""

    @abstractmethod
    def _interruptions(self) -> list[Ruling]:
        """Those that wait for no stage: tallies, and whatever cuts the open round short."""

    @abstractmethod
    def _play(self, move: Move) -> None:
        """Do what a legal move means in this game. A die is already fed to the referee."""

    @abstractmethod
    def _check(self, move: Move) -> None:
        """Refuse a move whose kind is legal, but whose values are not."""

    def _vet(self, move: Move) -> None:
        """The same, for what is asked of new moves alone."""

    @abstractmethod
    def _go_first(self, winner: int) -> None:
        """Play on from an auction."""

    @abstractmethod
    def binds(self, entry: Entry) -> bool:
        """Whether the table has learnt something from a seat's move, so that no undo passes it."""

    @abstractmethod
    def own_words(self, seat: int) -> list[str]:
        """What people have written on a seat's sheet, and so may have misspelt."""

    def respelt(self, entry: Entry, respell: Respell) -> Move | None:
        """An entry's move in the new spelling, or None if it does not use the word."""
        return None

    def respell_deal(self, respell: Respell) -> None:
        """The same for what was written before play, which no move holds."""

    def legal(self) -> list[Ruling]:
        """The GM's rulings now. Where one takes words or marks, it holds the likeliest."""
        return list(self._legal())

    def _legal(self) -> Iterator[Ruling]:
        if not self.is_over:
            yield from (Die(face=x) for x in _FACES) if self.notes.die else self._rulings()
        yield from self._interruptions()
        yield Expect(length=self.notes.length)
        if not self.is_over:
            yield CallTime()

    @property
    def has_real_dice(self) -> bool:
        return self._dice is None

    @property
    def situation(self) -> Situation:
        die = self.notes.die
        return Situation(self.phase, self.active, (die.purpose, die.seat) if die else None)

    def apply(self, move: Move, *, is_stored: bool = False) -> None:
        self.check(move, is_stored=is_stored)
        self._numbered += 1
        self.append(self._numbered, move)
        self.draw_dice()

    def check(self, move: Move, *, is_stored: bool = False) -> None:
        if isinstance(move, Ruling):
            require(any(type(each) is type(move) for each in self._legal()), NOT_NOW)
        else:
            assert isinstance(move, Answer | Declare)
            require(move.seat in self.waiting, STALE)
        self._check(move)
        if not is_stored:
            self._vet(move)

    def append(self, number: int, move: Move) -> None:
        """Play a move that has been checked, and no further."""
        if len(self.log) % _MOVES_BETWEEN_CHECKPOINTS == 1:
            saved = len(self.log), len(self.events), self.states.tobytes(), self.notes
            self._checkpoints.append(saved)
        situation, start, before = self.situation, len(self.events), self.notes
        due = before.die
        match move:
            case Die(face=face) if due and due.purpose == ROLL_OFF:
                self._roll_off(due.tied, (*due.faces, face))
            case Die(face=face):
                feed_dice(self.state.core.dice, [face])
                self._note(die=None)
            case Expect(length=length):
                self._note(length=length)
            case Declare(aim="ask"):
                self._note(has_asked=True)
            case CallTime():
                self._note(die=None)
            case NotHere():
                self._note(refused=(*self.notes.refused, self.notes.declared))
                self._tell("not_here", seat=self.active, aim=self.notes.refused[-1].aim)
        if not (isinstance(move, Die) and due and due.purpose == ROLL_OFF):
            self._play(move)
        self._collect()
        self.log.append(Entry(number, move, situation, self.events[start:], before))

    def draw_dice(self) -> None:
        while self.notes.die and self._dice is not None:
            self.append(self.log[-1].number, Die(face=d6(self._dice)))

    def cut(self, length: int) -> None:
        """Go back to when the log had this many entries."""
        if length == len(self.log):
            return
        while self._checkpoints[-1][0] > length:
            self._checkpoints.pop()
        start, events, saved, self.notes = self._checkpoints.pop()
        again = self.log[start:length]
        del self.log[start:], self.events[events:]
        self.states.view(np.uint8)[:] = np.frombuffer(saved, np.uint8)
        for entry in again:
            assert entry.move
            self.append(entry.number, entry.move)

    def copy(self) -> Self:
        """A game of its own that stands as this one does, down to its next dice."""
        twin = copy.copy(self)
        Session.__init__(twin, self.states.copy(), self.options, self.scenario)
        twin._dice = None if self._dice is None else struct_at(blank(Stream))
        twin.become(self)
        return twin

    def become(self, twin: Self) -> None:
        """Stand as a copy does. Apart from the structs, all that changes in place is in lists."""
        for name, value in vars(twin).items():
            if name not in _STRUCTS:
                setattr(self, name, value.copy() if isinstance(value, list) else value)
        self.states.view(np.uint8)[:] = twin.states.view(np.uint8)
        if self._dice is not None:
            self._dice.state = twin._dice.state

    def rewound(self) -> Self:
        """A copy as it stood at the deal, to which the log's moves can be appended."""
        twin = self.copy()
        twin.cut(1)
        return twin

    def save(self) -> Callable[[], None]:
        """Returns a function that puts the game back as it is now."""
        return partial(self.become, self.copy())

    def _seal(self, seat: int, choice: int) -> bool:
        """Whether that was the last answer of its round."""
        seal(self._now, seat, choice)
        return not self._now.waiting

    def _settle_auction(self, contenders: int) -> None:
        self._roll_off(tuple(members_of(contenders)), ())

    def _roll_off(self, tied: tuple[int, ...], faces: Sequence[int]) -> None:
        dice = self.state.core.dice
        if len(tied) == 1:
            self._note(die=None)
            self._go_first(tied[0])
        elif len(faces) < len(tied):
            self._note(die=DueDie(ROLL_OFF, tied[len(faces)], tied, tuple(faces)))
        else:
            feed_dice(dice, faces)
            self._settle_auction(roll_off(sum(1 << x for x in tied), dice))

    def _describe(self, description: Description) -> None:
        """A correction of the things alone is no news."""
        text = description.text or ""
        things = description.things or ()
        if not text or text != self.notes.scene or things == self.notes.things:
            self._tell("described", text=text, things=[x.name for x in things])
        self._note(scene=text, things=things, declared=None, refused=())

    def _note(self, **changes: Any) -> None:
        self.notes = replace(self.notes, **changes)

    def _tell(self, kind: str, **fields: object) -> None:
        """Add an event that the referee has no part in."""
        self._collect()
        self.events.append({"event": kind, **fields})

    def _collect(self) -> None:
        log = self.state.core.log
        if count := int(log.rows):
            rows = rows_in(log.cells[: count * ROW_WIDTH])
            for row in rows:
                self.events.append(self._named(row, rows))
            log.rows = 0

    @abstractmethod
    def _named(self, row: list[int], rest: Rows) -> Event:
        """The event that starts at a row, in the table's own words for things."""
