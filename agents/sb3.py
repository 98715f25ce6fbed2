"""A Stable-Baselines3 model as an agent. Loading one runs pickle, so users ask for it by prefix."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Dict
from stable_baselines3.common.save_util import load_from_zip_file

from johnville.agents.base import ShippedAgent
from johnville.agents.chances import legal_softmax
from johnville.agents.network import sample
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.game import GameSpec

# Q-values times this are logits whose softmax is the best legal action.
_GREED = 1e6


class StableBaselinesAgent(ShippedAgent):
    """PPO, MaskablePPO and A2C sample among the legal actions. DQN takes the best of them."""

    def __init__(self, game: GameSpec, seed: int | None, path: Path) -> None:
        super().__init__(game, seed)
        self._policy = _read_policy(path)
        space = self._policy.observation_space
        self._takes_dict = isinstance(space, Dict)
        shape = getattr(space.spaces.get("observation") if self._takes_dict else space, "shape", ())
        actions = getattr(self._policy.action_space, "n", None)
        if (shape, actions) != ((game.observation.size,), len(game.actions.names)):
            raise JohnvilleError(f"{path} was not trained on the spaces of {game.name}.")

    def logits(self, observation: Floats, action_mask: Masks) -> Floats:
        parts = {"observation": observation, "action_mask": action_mask}
        seen, _ = self._policy.obs_to_tensor(parts if self._takes_dict else observation)
        with torch.inference_mode():
            if hasattr(self._policy, "q_net"):
                logits = self._policy.q_net(seen) * _GREED
            else:
                logits = self._policy.get_distribution(seen).distribution.logits
        return np.array(logits.numpy(), np.float32)

    def probabilities(self, observation: Floats, action_mask: Masks) -> Any:
        return legal_softmax(self.logits(observation, action_mask), action_mask)

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        sample(self.logits(observation, action_mask), action_mask, self._dice, actions)


def _read_policy(path: Path) -> Any:
    """The policy alone, so that the algorithm that trained it need not be named."""
    if not path.is_file() and not path.with_name(f"{path.name}.zip").is_file():
        raise JohnvilleError(f"{path}: No such file or directory.")
    try:
        saved: Any = load_from_zip_file(path, device="cpu")
        data, weights, _ = saved
        spaces = data["observation_space"], data["action_space"]
        policy = data["policy_class"](*spaces, lambda _: 0.0, **data["policy_kwargs"])
        policy.load_state_dict(weights["policy"])
    except Exception as error:  # Unpickling a damaged file can raise anything.
        raise JohnvilleError(
            f"{path} is not a Stable-Baselines3 model, or is damaged ({error})."
        ) from None
    if hasattr(policy, "lstm_actor"):
        raise JohnvilleError(f"{path} is recurrent, and an agent has no memory between calls.")
    policy.set_training_mode(False)
    return policy
