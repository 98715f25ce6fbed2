"""Arrays of features and lists of actions, each declared once, with names."""

import re
from collections import namedtuple
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from johnville.engine.core import OVER
from johnville.engine.dice import PERCENT
from johnville.engine.errors import unknown
from johnville.engine.kernel import kernel
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Ints, Masks, Struct, dtype_of, fields_of

WAIT = 0


class Range(NamedTuple):
    low: float
    high: float


class Scale(NamedTuple):
    """Declares a feature that is a count divided by `unit`. Its meaning may mention `{unit}`."""

    unit: int
    most: int | None = None
    """The highest count, if that is not `unit`."""

    least: int = 0

    @property
    def bounds(self) -> Range:
        return Range(self.least / self.unit, (self.most or self.unit) / self.unit)


Flag = Annotated[float, np.float32, Range(0, 1)]
Share = Annotated[float, np.float32, Range(0, 1)]
Quarters = Annotated[float, np.float32, Scale(4)]
Eighths = Annotated[float, np.float32, Scale(8)]
Percentage = Annotated[float, np.float32, Scale(PERCENT)]


def units_of(struct: type) -> Any:
    """Each scaled feature's unit by name, as in `.own.willpower`. Kernels compile it away."""
    units = {}
    for name, item, _, notes in fields_of(struct):
        if issubclass(item, Struct):
            units[name] = units_of(item)
        elif isinstance(notes[1], Scale):
            units[name] = notes[1].unit
    return namedtuple(f"{struct.__name__}Units", list(units))(**units)


@kernel
def scaled(count: int, unit: int) -> float:
    """`count / unit` in single precision. With a power of two, multiplying back is exact."""
    return np.float32(np.int32(count)) * np.float32(1 / unit)  # type: ignore[return-value]


@kernel
def unscaled(feature: float, unit: int, most: int) -> int:
    """The count behind a `scaled` feature. It is from 0 to `most`, whatever an agent is shown."""
    return int(min(feature * unit, most)) if feature > 0 else 0


class Feature(NamedTuple):
    name: str
    bounds: Range
    meaning: str


@dataclass(frozen=True)
class Layout:
    """A struct, seen as the flat array that agents get. Each field is one number of `dtype`."""

    struct: type[Struct]
    dtype: type[np.number[Any]] = np.float32

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        return tuple(_features(self.struct, ""))

    @cached_property
    def size(self) -> int:
        return len(self.features)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    @cached_property
    def seat_size(self) -> int:
        """A layout ends with a block for each seat, or each other seat. This is one's size."""
        *_, (_, block, _, _) = fields_of(self.struct)
        return Layout(block).size

    def size_in_use(self, players: int) -> int:
        """The size without the blocks of absent seats, which are all 0."""
        return self.size - (MAX_SEATS - players) * self.seat_size

    def columns_of(self, name: str) -> list[int]:
        """Where a feature lies. Without subscripts, `leads.mine` names that of every lead."""
        plain = [re.sub(r"\[\d+\]", "", feature.name) for feature in self.features]
        if name not in plain:
            raise unknown("feature", name, plain)
        return [column for column, each in enumerate(plain) if each == name]

    @cached_property
    def limits(self) -> NDArray[Any]:
        """Each entry's lowest value, and then each entry's highest."""
        return np.array([feature.bounds for feature in self.features], self.dtype).T

    # Quoted, since Box is not generic in the Gymnasium that RLlib pins.
    def space(self) -> "Box[Any]":
        low, high = self.limits
        return Box(low, high, dtype=self.dtype)

    def named(self, rows: NDArray[Any]) -> NDArray[np.record]:
        """The same numbers by name, as in `named(rows).own.willpower`. Nothing is copied."""
        return rows.view(self._record)[..., 0].view(np.recarray)

    @cached_property
    def _record(self) -> np.dtype[Any]:
        return _made_of(self.dtype, dtype_of(self.struct))

    def then(self, history: "Layout") -> "Layout":
        """These features, followed in the same float32 array by a history."""
        fields = {"features": self.struct, "history": history.struct}
        return Layout(type("Both", (Struct,), {"__annotations__": fields}))


def _made_of(number: type, dtype: np.dtype[Any]) -> np.dtype[Any]:
    if dtype.subdtype:
        return np.dtype((_made_of(number, dtype.base), dtype.shape))
    return np.dtype(
        [(x, _made_of(number, dtype[x])) for x in dtype.names] if dtype.names else number
    )


def _features(struct: type, prefix: str) -> Iterator[Feature]:
    for name, item, length, notes in fields_of(struct):
        meaning = notes[-1] if notes and isinstance(notes[-1], str) else ""
        for suffix in [""] if length is None else [f"[{index}]" for index in range(length)]:
            if issubclass(item, Struct):
                yield from _features(item, f"{prefix}{name}{suffix}.")
            elif isinstance(scale := notes[1], Scale):
                yield Feature(
                    f"{prefix}{name}{suffix}", scale.bounds, meaning.format(unit=scale.unit)
                )
            else:
                yield Feature(f"{prefix}{name}{suffix}", notes[1], meaning)


class Actions:
    """One action space for a whole game: `wait`, then each phase's choices in order."""

    def __init__(self, choices: Mapping[int, Sequence[str]]) -> None:
        names = ["wait"]
        self.first: Ints = np.zeros(max(choices) + 2, np.int64)
        """By phase, the action that stands for choice 0. Last, the number of actions."""

        self.first[OVER] = WAIT
        for phase, phase_names in choices.items():
            self.first[phase] = len(names)
            names += phase_names
        # Masks are written eight at a time, from the bits of one integer.
        if not 8 <= len(names) <= 63:
            raise ValueError(f"a game has 8 to 63 actions, counting `wait`, not {len(names)}")
        self.names = tuple(names)
        self.first[-1] = len(names)

    def legal(self, mask: Masks) -> list[str]:
        return [self.names[action] for action in mask.nonzero()[0]]
