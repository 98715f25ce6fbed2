"""The `random` agent, for any game."""

from typing import Any

import numpy as np

from johnville.agents.base import ShippedAgent
from johnville.engine.dice import Stream, pick
from johnville.engine.kernel import entry
from johnville.engine.structs import Array, Floats, Ints, Masks, Rewards
from johnville.envs.core.layout import WAIT
from johnville.envs.core.masks import actions_in


class RandomAgent(ShippedAgent):
    """Every legal action is as likely as any other."""

    def act(self, observation: Any, action_mask: Any) -> Any:
        """It reads only the mask, so the rows of a history observation suit it too."""
        shape, game = getattr(observation, "shape", ()), self.game
        if shape[-1:] == (game.history.size,):
            observation = np.empty((*shape[:-1], game.observation.size), np.float32)
        return super().act(observation, action_mask)

    def probabilities(self, observation: Floats, action_mask: Masks) -> Rewards:
        probabilities: Rewards = action_mask / action_mask.sum(axis=1, keepdims=True)
        return probabilities

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        _pick_evenly(action_mask, self._dice, actions)


@entry
def _pick_evenly(masks: Masks, dice: Array[Stream], actions: Ints) -> None:
    for row in range(len(masks)):
        actions[row] = pick(dice[0], actions_in(masks[row]) or 1 << WAIT)
