"""What the shared adapters need to know of a game."""

import hashlib
import importlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Literal

import numpy as np
from gymnasium.spaces import Box, Dict

import johnville
from johnville.engine.board import Board
from johnville.engine.core import Game
from johnville.engine.errors import JohnvilleError, require, shown, unknown
from johnville.engine.events import Event, Rows
from johnville.engine.options import BaseScenario, Options
from johnville.engine.schema import position_of
from johnville.engine.structs import Bytes, Flags, Floats, Ints, Masks, Rewards
from johnville.engine.tableau import Tableau
from johnville.engine.unknowns import States, Unknown
from johnville.engine.view import SeatView, Viewing
from johnville.envs.core import loops
from johnville.envs.core.layout import Actions, Layout

ObservationKind = Literal["features", "history", "both"]


@dataclass(frozen=True)
class GameSpec:
    """A game's description: its actions, its layouts, and the functions that play it.

    `find_game` returns one. `Any` stands for the game's own state, options, scenario or view.
    """

    name: str
    seat_name: str
    cooperative: bool
    """Whether an agent is judged in a team of itself, rather than against others."""

    state_struct: type[Game]
    options: type[Options]
    scenario: type[BaseScenario]
    actions: Actions
    observation: Layout
    history: Layout
    state: Layout

    configure: Callable[[Any, Any, Any], None]
    give_sheet: Callable[[Any, int, object, Any, Any], None]
    decode: Callable[[list[int], Rows, list[Event], Any], Event]
    redact: Callable[[Event, int | None, Any], Event | None]
    viewing: Viewing[SeatView]
    board_of: Callable[[Any, Sequence[str]], Board]
    narrate: Callable[[Iterable[Event], Any, Any, Sequence[str]], Iterator[str]]

    unknowns_of: Callable[[Any], list[Unknown]]
    sample_states: Callable[[Any, Sequence[Unknown], int, int], States]
    clock: tuple[str, str]
    """The state's field that counts a game's stages, and never shows one count twice."""

    deal: Callable[[Any, Flags], None]
    play: Callable[[Any, Ints, Ints, Ints, Rewards, Flags], int]
    observe: Callable[[Any, Ints, Ints, Floats, Masks], None]
    observe_history: Callable[[Any, Ints, Ints, Bytes, Masks], None]
    write_state: Callable[[Any, Floats], None]
    step: Callable[..., tuple[int, int]]
    """All of a batch's step at once: `whole_step.step`."""

    # The same for one seat of a lone table, since every array passed costs a tenth of a step.
    play_seat: Callable[[Any, int, int, Rewards, Flags], int]
    observe_seat: Callable[[Any, int, Floats, Masks], None]

    list_pending: Callable[[Any, Ints, Ints, Ints, Ints], int] = loops.list_pending
    illustrate: Callable[[Any, Tableau], Tableau] = lambda view, plain: plain
    """Adds to the picture that the board alone would give."""

    @property
    def env_name(self) -> str:
        return f"{self.name}_v0"

    @property
    def layout_digest(self) -> str:
        """Changes with the features or actions, so that a model for others can be refused."""
        features = [(each.name, *map(float, each.bounds)) for each in self.observation.features]
        return hashlib.sha256(repr((features, self.actions.names)).encode()).hexdigest()[:16]

    def layout(self, observation: ObservationKind) -> Layout:
        """The names, bounds and type of one kind of observation."""
        if observation not in self.layouts:
            raise unknown("observation", observation, self.layouts)
        return self.layouts[observation]

    @cached_property
    def layouts(self) -> dict[str, Layout]:
        both = self.observation.then(self.history)
        return {"features": self.observation, "history": self.history, "both": both}

    def seat_space(self, observation: ObservationKind = "features") -> Dict:
        """Of what one seat observes."""
        mask = Box(0, 1, (len(self.actions.names),), np.int8)
        return Dict(observation=self.layout(observation).space(), action_mask=mask)

    def seat_names(self, players: int) -> list[str]:
        return [f"{self.seat_name}_{seat}" for seat in range(players)]

    def __reduce__(self) -> tuple[Any, ...]:
        return find_game, (self.name,)


def game_of(view: SeatView) -> GameSpec:
    for spec in map(_spec_of, johnville.GAMES):
        if isinstance(view, SeatView) and isinstance(view.options, spec.options):
            return spec
    raise JohnvilleError(f"this takes a view, such as env.unwrapped.view(0), not {shown(view)}.")


def find_game(name: str) -> GameSpec:
    """The description of "john" or "internville", with its `actions` and its `observation`."""
    return _spec_of(johnville.GAMES[position_of("game", name, johnville.GAMES)])


def optional_part(module: str, if_missing: str) -> ModuleType:
    """A module that a game need not have. Without it, the feature that asks is refused."""
    require(find_spec(module), if_missing)
    return importlib.import_module(module)


@cache
def _spec_of(game: str) -> GameSpec:
    spec: GameSpec = importlib.import_module(f"johnville.envs.{game}.spec").SPEC
    return spec
