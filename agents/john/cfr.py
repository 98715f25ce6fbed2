"""The `cfr` Voice: the `tiny` preset, solved by counterfactual regret minimisation (CFR+).

Situations that share an observation share their regrets, so that the agent needs only arrays.
"""

from functools import cache

import numpy as np

from johnville.agents.base import ShippedAgent
from johnville.agents.john.sequences import tiny_sequences
from johnville.agents.john.tree import PRESET, tiny_tree
from johnville.agents.lookup import Keys, fingerprints, look_up
from johnville.agents.network import sample
from johnville.engine.structs import Flags, Floats, Ints, Masks, Rewards

ITERATIONS = 300


class CfrAgent(ShippedAgent):
    def probabilities(self, observation: Floats, action_mask: Masks) -> Rewards:
        known, policy = solve()
        probabilities = policy[look_up(known, observation, action_mask, "cfr", PRESET)]
        return np.where(action_mask.sum(axis=1, keepdims=True) > 1, probabilities, action_mask)

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        probabilities = self.probabilities(observation, action_mask)
        sample(
            np.log(probabilities.clip(1e-30)).astype(np.float32), action_mask, self._dice, actions
        )


@cache
def solve(iterations: int = ITERATIONS) -> tuple[Keys, Rewards]:
    """Every observation's fingerprint, sorted, and the average policy's chances there."""
    game, situations = tiny_sequences(), tiny_tree().situations
    seen = fingerprints(np.array([each.observation for each in situations]))
    known, example, group = np.unique(seen, return_index=True, return_inverse=True)
    legal = game.legal[example]
    regrets, total = np.zeros((2, *legal.shape))
    for iteration in range(1, iterations + 1):
        policy = _in_proportion(regrets, legal)[group]
        worths = game.worths(policy)[0]
        regret = worths - (worths * policy).sum(axis=1, keepdims=True)
        np.add.at(regrets, group, regret * game.legal)
        np.maximum(regrets, 0, out=regrets)
        np.add.at(total, group, iteration**2 * game.reach(policy)[:-1])
    probabilities = np.zeros((len(known), len(situations[0].action_mask)))
    probabilities[:, game.actions] = _in_proportion(total, legal)
    return known, probabilities


def _in_proportion(weights: Rewards, legal: Flags) -> Rewards:
    weights = np.where(weights.any(axis=1, keepdims=True), weights, legal)
    shares: Rewards = weights / weights.sum(axis=1, keepdims=True)
    return shares
