"""What a recurrent network reads: features, history as numbers that it can learn from, or both.

A history names things by number, and a network would need very long to find that lead 7 matters
only to the holder of obsession 7. So each game's `history_inputs.py` compares those numbers with
the seat's own sheet, and counts the events by who did them. It keeps nothing from one observation
to the next: to remember is the network's job.
"""

import hashlib
import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from johnville.engine.errors import JohnvilleError
from johnville.engine.kernel import kernel, template
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Bytes, Floats, Ints, clear
from johnville.envs.core.history import Head, Seen
from johnville.envs.core.layout import Layout, Range
from johnville.envs.game import GameSpec, ObservationKind

Input = Annotated[float, np.float32, Range(-np.inf, np.inf)]


@dataclass(frozen=True)
class HistoryInputs:
    """What a game's `history_inputs.py` provides. Stored networks depend on what it writes."""

    layout: Layout
    write: Callable[[Bytes, Floats], None]
    choices: str
    """The array, here and among the features, whose items are picked by a run of actions."""

    first_choice: int
    """The action that picks the first of them."""


@dataclass(frozen=True)
class Inputs:
    """Those of one network, which has none for seats beyond `players`."""

    game: GameSpec
    observes: ObservationKind
    players: int

    def __post_init__(self) -> None:
        if self.observes != "features" and not _history_inputs(self.game):
            raise JohnvilleError(f"a network for {self.game.name} can observe only features.")

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A feature keeps its name. The others begin with `history.`."""
        names, history = self.game.observation.names[: self._features], _history_inputs(self.game)
        if self.observes == "features" or not history:
            return names
        in_use = history.layout.names[: history.layout.size_in_use(self.players)]
        return (*names, *(f"history.{name}" for name in in_use))

    @cached_property
    def choices(self) -> Ints:
        """[choices, inputs of each]: the columns that describe each lead or Job on offer."""
        history, found = _history_inputs(self.game), dict[str, list[int]]()
        for column, name in enumerate(self.names):
            array, _, rest = name.removeprefix("history.").partition("[")
            if history and array == history.choices:
                found.setdefault(rest.partition("]")[0], []).append(column)
        return np.array(list(found.values()), np.int64) if found else np.zeros((0, 0), np.int64)

    @cached_property
    def choice_actions(self) -> slice:
        first = history.first_choice if (history := _history_inputs(self.game)) else 0
        return slice(first, first + len(self.choices))

    def columns_of(self, features: Sequence[str]) -> list[int]:
        """Where features lie among the inputs. Each is named as in `Layout.columns_of`."""
        columns = (x for name in features for x in self.game.observation.columns_of(name))
        return [column for column in columns if column < self._features]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.game.layout_digest, self.names)).encode()).hexdigest()[:16]

    def of(self, observation: NDArray[Any]) -> Floats:
        """[rows, inputs], from rows of the observation that `observes` names."""
        history = _history_inputs(self.game)
        if self.observes == "features" or not history:
            return observation[:, : self._features]
        whole_numbers = np.ascontiguousarray(observation[:, -self.game.history.size :], np.int8)
        written = np.empty((len(observation), history.layout.size), np.float32)
        history.write(whole_numbers, written)
        written = written[:, : len(self.names) - self._features]
        if self.observes == "history":
            return written
        return np.concatenate((observation[:, : self._features], written), axis=1)

    @property
    def _features(self) -> int:
        return 0 if self.observes == "history" else self.game.observation.size_in_use(self.players)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what is cached, so that an agent's pickle is the same before and after play."""
        return type(self), (self.game, self.observes, self.players)


def _history_inputs(game: GameSpec) -> HistoryInputs | None:
    return _imported(f"johnville.agents.{game.name}.history_inputs")


@cache
def _imported(module: str) -> HistoryInputs | None:
    return importlib.import_module(module).INPUTS if find_spec(module) else None


@template
def write_rows(
    histories: Bytes,
    inputs: Floats,
    history_layout: np.dtype[np.void],
    inputs_layout: np.dtype[np.void],
    describe: Callable[[Any, Any], None],
    count: Callable[[Any, Seen, Any], None],
) -> None:
    """For each row, `describe` how things stand, and then `count` each event."""
    pages, outs = histories.view(history_layout), inputs.view(inputs_layout)
    for row in range(len(histories)):
        history, out = pages[row, 0], outs[row, 0]
        clear(out)
        describe(history, out)
        for at in range(len(history.events)):
            if history.events[at].kind == 0:
                break
            count(history, history.events[at], out)


@kernel
def places_left(head: Head, seat: int) -> int:
    """How far to the observer's left a seat is. It is in range, whatever an agent is shown."""
    return (seat - head.seat + head.players * (seat < head.seat)) & MAX_SEATS - 1
