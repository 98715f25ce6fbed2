"""What a seat knows, in readable form. Each game adds its own fields."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from johnville.engine.events import Event
from johnville.engine.options import BaseScenario, Options


@dataclass(frozen=True)
class SeatView:
    """What one seat knows, with named fields. An environment's `view(seat)` returns it."""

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
        return vars(self).get("_observation")

    def observing(self, observation: NDArray[Any]) -> Self:
        """Give the view its array. That is no field, so views still compare and dump as data."""
        vars(self)["_observation"] = observation
        return self


def pack(sight: Any, *names: str) -> dict[str, str]:
    return {name: np.frombuffer(getattr(sight, name), np.uint8).data.hex() for name in names}


def unless(absent: int, value: int) -> int | None:
    """A field of a struct as a plain number, or None where it holds its mark for nothing."""
    return None if value == absent else int(value)
