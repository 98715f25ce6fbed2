"""The `random` agent, for any game."""

from johnville.agents.base import ShippedAgent
from johnville.engine.dice import Stream, draw
from johnville.engine.kernel import entry
from johnville.engine.structs import Array, Floats, Ints, Masks


class RandomAgent(ShippedAgent):
    """Every legal action is as likely as any other."""

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        _pick_evenly(action_mask, self._dice, actions)


@entry
def _pick_evenly(masks: Masks, dice: Array[Stream], actions: Ints) -> None:
    for row in range(len(masks)):
        legal = 0
        for action in range(masks.shape[1]):
            legal += masks[row, action] != 0
        skip = draw(dice[0], max(legal, 1))
        seen, chosen = 0, 0
        for action in range(masks.shape[1] - 1):
            seen += masks[row, action] != 0
            chosen += seen <= skip
        actions[row] = chosen
