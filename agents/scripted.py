"""Agents whose play is a compiled function of one observation and a few numbers, its style."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from johnville.agents.base import ShippedAgent
from johnville.engine.dice import Stream
from johnville.engine.files import Format1
from johnville.engine.kernel import template
from johnville.engine.schema import Schema, Text
from johnville.engine.seats import has, lowest
from johnville.engine.structs import Array, Floats, Ints, Masks, blank
from johnville.envs.core.layout import WAIT
from johnville.envs.core.masks import actions_in
from johnville.envs.game import GameSpec

Script = Callable[[Floats, Masks, Any, Any, Ints], None]
Overlay = Callable[[ShippedAgent, int | None], ShippedAgent]


@dataclass(frozen=True)
class Scripts:
    """What a game's `agents` package provides."""

    naive: Script
    heuristic: Script
    style: type[Schema]
    """The heuristic's numbers, each with its bounds."""

    solvers: Mapping[str, type[ShippedAgent]] = field(default_factory=dict)
    """Agents that play one small preset perfectly."""

    on_heuristic: Mapping[str, Overlay] = field(default_factory=dict)
    """Agents that are made from a `heuristic` and a seed, and leave some choices to it."""

    on_champion: Mapping[str, Overlay] = field(default_factory=dict)
    """The same, from a `champion`."""


class StyleFile(Schema):
    format: Format1
    description: Text
    style: dict[str, Any]


class ScriptedAgent(ShippedAgent):
    def __init__(self, game: GameSpec, seed: int | None, script: Script, style: Schema) -> None:
        super().__init__(game, seed)
        self._script = script
        self._style = blank(type(style))
        self._style[0] = tuple(style.model_dump().values())

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        self._script(observation, action_mask, self._style, self._dice, actions)

    # Numba would pickle the script's code, and another process would compile it again.
    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_script": f"{self._script.__module__}:{self._script.__name__}"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({**state, "_script": pkgutil.resolve_name(state["_script"])})


@template
def decide_rows(
    observations: Floats,
    masks: Masks,
    style: Array[Any],
    dice: Array[Stream],
    actions: Ints,
    layout: np.dtype[np.void],
    decide: Callable[[Any, int, Any, Stream], int],
) -> None:
    """Ask `decide` about each row. Where its answer is not legal, take the most passive action."""
    structs = observations.view(layout)
    for row in range(len(actions)):
        legal = actions_in(masks[row]) or 1 << WAIT
        action = decide(structs[row, 0], legal, style[0], dice[0])
        actions[row] = action if 0 <= action < 63 and has(legal, action) else lowest(legal)
