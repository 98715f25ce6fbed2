"""What a batch returns from a step."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.engine.structs import Flags, Floats, Ints, Masks, Rewards, dtype_of
from johnville.envs.config import Config
from johnville.envs.core.observing import has_yet_to_act, write_observations


class EndedGames:
    """Games as they stood at their end. Their arrays are made when first read, and are yours."""

    def __init__(self, config: Config, table: Ints, games: NDArray[np.uint8]) -> None:
        self.table = table
        """[ended]: where they were played."""

        self._config, self._bytes = config, games

    @cached_property
    def observation(self) -> NDArray[Any]:
        """[ended, players, features]: each seat's last observation."""
        game, kind = self._config.game, self._config.adapter.observation
        shape, layout = (len(self.table), self._config.options.players), game.layout(kind)
        tables, seats = np.indices(shape, np.int64).reshape(2, -1)
        out = np.empty((len(tables), layout.size), layout.dtype)
        masks = np.empty((len(tables), len(game.actions.names)), np.int8)
        write_observations(game, kind, self._games(), tables, seats, out, masks)
        return out.reshape(*shape, layout.size)

    @cached_property
    def state(self) -> Floats:
        """[ended, state features]"""
        states = np.zeros((len(self.table), self._config.game.state.size), np.float32)
        self._config.game.write_state(self._games(), states)
        return states

    def _games(self) -> NDArray[np.void]:
        return self._bytes.reshape(-1).copy().view(dtype_of(self._config.game.state_struct))


class _Arrays(NamedTuple):
    observation: NDArray[Any]
    """[rows, features]"""

    action_mask: Masks
    """[rows, actions]"""

    table: Ints
    """[rows]"""

    seat: Ints
    """[rows]"""

    reward: Rewards
    """[tables, players]"""

    done: Flags
    """[tables]: the game ended, and the rows belong to the table's next one."""

    truncated: Flags
    """[tables]: of those done, the ones that `max_cycles` cut short."""

    illegal: Flags
    """[tables, players]: the seat's action was illegal, and was replaced."""


class Turn(_Arrays):
    """The decisions now pending, and what the last step did.

    The next `step` or `reset` overwrites these arrays: copy what you keep.
    """

    last: EndedGames
    """The games that the step truncated. With history, all the games that it ended."""

    _have_acted: NDArray[np.uint8]

    @cached_property
    def first(self) -> Flags:
        """[rows]: the row is its seat's first of a game. Read it before the next step."""
        return has_yet_to_act(self._have_acted, self.table, self.seat)
