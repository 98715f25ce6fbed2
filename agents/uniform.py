"""The `random` agent, for any game."""

from typing import Any, get_args

import numpy as np

from johnville.agents.base import ShippedAgent
from johnville.engine.dice import Stream, pick
from johnville.engine.kernel import entry
from johnville.engine.structs import Array, Floats, Ints, Masks, Rewards
from johnville.envs.core.layout import WAIT
from johnville.envs.core.masks import actions_in
from johnville.envs.game import GameSpec, ObservationKind

_INT8 = np.dtype(np.int8)


class RandomAgent(ShippedAgent):
    """Every legal action is as likely as any other."""

    def __init__(self, game: GameSpec, seed: int | None) -> None:
        super().__init__(game, seed)
        actions = len(game.actions.names)
        self._widths = {(game.layout(kind).size, actions) for kind in get_args(ObservationKind)}

    def act(self, observation: Any, action_mask: Any) -> Any:
        """It reads only the mask, so the rows of a history observation suit it too."""
        if self._fit(observation, action_mask):
            return self.act_unchecked(observation, action_mask)
        shape, game = getattr(observation, "shape", ()), self.game
        if shape[-1:] == (game.history.size,):
            observation = np.empty((*shape[:-1], game.observation.size), np.float32)
        return super().act(observation, action_mask)

    def _fit(self, observation: Any, mask: Any) -> bool:
        """Whether these are rows as a batch gives them, which need no converting."""
        try:
            (rows, features), (masks, actions) = observation.shape, mask.shape
            is_packed = mask.dtype is _INT8 and mask.strides == (actions, 1)
        except (AttributeError, ValueError):
            return False
        return bool(is_packed and rows == masks and (features, actions) in self._widths)

    def probabilities(self, observation: Floats, action_mask: Masks) -> Rewards:
        probabilities: Rewards = action_mask / action_mask.sum(axis=1, keepdims=True)
        return probabilities

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        _pick_evenly(action_mask, self._dice, actions)


@entry
def _pick_evenly(masks: Masks, dice: Array[Stream], actions: Ints) -> None:
    for row in range(len(masks)):
        actions[row] = actions_in(masks[row]) or 1 << WAIT
    # In two short loops, the processor works on more rows at once.
    for row in range(len(masks)):
        actions[row] = pick(dice[0], actions[row])
