"""What a seat knows, in readable form. Each game adds its own fields.

A kernel copies the seat's sight out of the game. Each field is made from that copy when it is first
read, since most agents read only a few.
"""

import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from johnville.engine.events import Event
from johnville.engine.lazy import Lazy, lazy
from johnville.engine.options import BaseScenario, Options
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import MAX_SEATS, NOBODY
from johnville.engine.structs import Array, Ints, Struct, blank, c_struct, dtype_of

Seen = Callable[[], list[Event]]
"""Gives a view's events, in a list that nothing else has."""


@lazy
@dataclass(frozen=True)
class SeatView(Lazy):
    """What one seat knows, with named fields. An environment's `view(seat)` returns it."""

    __slots__ = ("_observation",)

    seat: int | None
    """None for a spectator."""

    options: Options
    scenario: BaseScenario
    events: list[Event]
    """What this seat saw. Its later views share them, so only read."""

    phase: str
    active: int | None
    sealed: int | None
    """The seat's own answer in a round that others have yet to finish."""

    packed: dict[str, str] = field(repr=False)
    """The public fields of the engine's state, in hex. Sampled states start from them."""

    @property
    def observation(self) -> NDArray[Any] | None:
        """The array that the seat is given now. None for a spectator."""
        return getattr(self, "_observation", None)

    def observing(self, observation: NDArray[Any]) -> Self:
        """Give the view its array. That is no field, so views still compare and dump as data."""
        object.__setattr__(self, "_observation", observation)
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_observation": self.observation}


class Fields:
    """Makes the fields of one view. A game adds a property for `active`, and for its own."""

    __slots__ = ("__weakref__", "known", "options", "scenario", "seat", "seen")

    phases: ClassVar[dict[int, str]]
    public_parts: ClassVar[tuple[str, ...]]
    """The parts of the sight that are `packed`."""

    def __init__(
        self, known: Any, seat: int | None, options: Any, scenario: Any, seen: Seen
    ) -> None:
        self.known = known
        self.seat = seat
        self.options = options
        self.scenario = scenario
        self.seen = seen

    @property
    def events(self) -> list[Event]:
        return self.seen()

    @property
    def phase(self) -> str:
        return self.phases[self.known.phase]

    @property
    def sealed(self) -> int | None:
        return None if self.seat is None else unless(NO_CHOICE, self.known.own_choice)

    @property
    def packed(self) -> dict[str, str]:
        return {name: bytes(getattr(self.known, name)).hex() for name in self.public_parts}


View = TypeVar("View", bound=SeatView, covariant=True)


class Viewing(Generic[View]):
    """How a game's views are made.

    `known` is a sight as a flat struct, with at least `phase` and `own_choice`. `copy_sights` fills
    in a zeroed one for each table and seat. NOBODY is a spectator, who gets only the public parts.
    """

    def __init__(
        self,
        view: type[View],
        fields: type[Fields],
        known: type[Struct],
        copy_sights: Callable[[Any, Ints, Ints, Any], None],
    ) -> None:
        self.view, self.fields, self._known, self._copy_sights = view, fields, known, copy_sights
        self.read_sight: Callable[..., Any] = c_struct(dtype_of(known)).from_buffer_copy
        """Takes a sight's bytes, or those of many and where one starts."""

    def sights(self, games: NDArray[np.void], tables: Ints, seats: Ints) -> bytes:
        """They hold no secret from their seats, and may be sent to an agent's process."""
        known = blank(self._known, len(tables))
        self._copy_sights(games, tables, seats, known)
        return known.tobytes()

    def view_of(
        self,
        games: NDArray[np.void],
        seat: int | None,
        options: Any,
        scenario: Any,
        seen: Seen = list,
    ) -> View:
        """Of the first of `games`."""
        sight = self.sights(games, _ONE_ROW[0], _ONE_ROW[NOBODY if seat is None else seat])
        fields = self.fields(self.read_sight(sight), seat, options, scenario, seen)
        return self.view.read_from(fields)


_ONE_ROW = {seat: np.array([seat], np.int64) for seat in range(NOBODY, MAX_SEATS)}


Scenario = TypeVar("Scenario", bound=BaseScenario)
Made = TypeVar("Made")


def per_scenario(make: Callable[[Scenario], Made]) -> Callable[[Scenario], Made]:
    """Like `functools.cache`, but by identity, and only while the scenario lives.

    What is made must not refer to the scenario itself, or that would live for ever.
    """
    kept: dict[int, Made] = {}

    @wraps(make)
    def cached(scenario: Scenario) -> Made:
        key = id(scenario)
        if key not in kept:
            kept[key] = make(scenario)
            weakref.finalize(scenario, kept.pop, key, None)
        return kept[key]

    return cached


def copies_of(parts: Iterable[Made]) -> list[Made]:
    """Of frozen dataclasses that are made once and kept. `vars` would let a reader change those."""
    copies = []
    for part in parts:
        copy = object.__new__(type(part))
        copy.__dict__.update(part.__dict__)
        copies.append(copy)
    return copies


def items_of(array: Array[Made]) -> list[Made]:
    """An array in a copied sight. Iterating over one ends with an exception, which is slow."""
    return array[:]  # type: ignore[index,return-value]


def unless(absent: int, value: int) -> int | None:
    """A field of a struct as a plain number, or None where it holds its mark for nothing."""
    return None if value == absent else int(value)
