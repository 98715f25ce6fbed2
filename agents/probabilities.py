"""An agent's chance of taking each action, where it can tell."""

import numpy as np
from scipy.special import softmax

from johnville.agents.base import Agent
from johnville.agents.network import NetworkAgent
from johnville.engine.structs import Floats, Masks, Rewards


def exact_probabilities(agent: Agent, observation: Floats, action_mask: Masks) -> Rewards | None:
    """From a network's weights, or the optional method `probabilities(observation, mask)`."""
    if isinstance(agent, NetworkAgent):
        return legal_softmax(agent.logits(observation), action_mask)
    if hasattr(agent, "probabilities"):
        return np.asarray(agent.probabilities(observation, action_mask), np.float64)
    return None


def legal_softmax(logits: Floats, action_mask: Masks) -> Rewards:
    probabilities: Rewards = softmax(
        np.where(action_mask, logits.astype(np.float64), -np.inf), axis=1
    )
    return probabilities
