"""A Stable-Baselines3 model as an agent. Loading one runs pickle, so users ask for it by prefix."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Dict
from sb3_contrib.ars.policies import ARSPolicy
from sb3_contrib.qrdqn.policies import QRDQNPolicy
from stable_baselines3.common.save_util import load_from_zip_file
from stable_baselines3.common.utils import ConstantSchedule
from stable_baselines3.dqn.policies import DQNPolicy

from johnville.agents.base import ShippedAgent
from johnville.agents.network import sample
from johnville.agents.probabilities import legal_softmax
from johnville.agents.sb3_statistics import statistics_for
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.game import GameSpec

# Q-values times this are logits whose softmax is the best legal action.
_GREED = 1e6


class StableBaselinesAgent(ShippedAgent):
    """A policy samples among the legal actions. DQN, QR-DQN and ARS take the best of them."""

    def __init__(self, game: GameSpec, seed: int | None, path: Path) -> None:
        super().__init__(game, seed)
        file = path if path.is_file() else path.with_name(f"{path.name}.zip")
        if not file.is_file():
            raise JohnvilleError(f"{path}: No such file or directory.")
        self._policy, data = _read_policy(file)
        space = self._policy.observation_space
        self._takes_dict = isinstance(space, Dict)
        shape = getattr(space.spaces.get("observation") if self._takes_dict else space, "shape", ())
        actions = getattr(self._policy.action_space, "n", None)
        if (shape, actions) != ((game.observation.size,), len(game.actions.names)):
            raise JohnvilleError(f"{path} was not trained on the spaces of {game.name}.")
        self._statistics = statistics_for(file, data, game)
        # A pickle of torch's tensors differs each time, so a checkpoint takes this in its place.
        self.digest = hashlib.sha256(file.read_bytes()).hexdigest()
        try:
            self.logits(
                game.observation.space().low[None], np.ones((1, len(game.actions.names)), np.int8)
            )
        except Exception as error:  # A policy of the user's own can raise anything.
            raise JohnvilleError(
                f"{path}: cannot play a {type(self._policy).__name__} ({error}). "
                "Write an agent that calls it, and name that as module:attribute."
            ) from None

    def logits(self, observation: Floats, action_mask: Masks) -> Floats:
        parts = {"observation": observation, "action_mask": action_mask}
        given: Any = parts if self._takes_dict else observation
        if self._statistics is not None:
            given = self._statistics.normalize_obs(given)
        with torch.inference_mode():
            logits = _logits_of(self._policy, self._policy.obs_to_tensor(given)[0])
        return np.array(logits.numpy(), np.float32)

    def probabilities(self, observation: Floats, action_mask: Masks) -> Any:
        return legal_softmax(self.logits(observation, action_mask), action_mask)

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        sample(self.logits(observation, action_mask), action_mask, self._dice, actions)


def _logits_of(policy: Any, seen: Any) -> Any:
    if isinstance(policy, DQNPolicy):
        return policy.q_net(seen) * _GREED
    if isinstance(policy, QRDQNPolicy):
        return policy.quantile_net(seen).mean(dim=1) * _GREED
    if isinstance(policy, ARSPolicy):
        return policy.action_net(policy.extract_features(seen, policy.features_extractor)) * _GREED
    return policy.get_distribution(seen).distribution.logits


def _read_policy(path: Path) -> tuple[Any, dict[str, Any]]:
    """The policy alone, so that the algorithm that trained it need not be named, and its data."""
    try:
        saved: Any = load_from_zip_file(path, device="cpu")
        data, weights, _ = saved
        kind, spaces = data["policy_class"], (data["observation_space"], data["action_space"])
        schedule = [] if issubclass(kind, ARSPolicy) else [ConstantSchedule(0.0)]
        policy = kind(*spaces, *schedule, **data["policy_kwargs"])
        policy.load_state_dict(weights["policy"])
    except Exception as error:  # Unpickling a damaged file can raise anything.
        raise JohnvilleError(
            f"{path} is not a Stable-Baselines3 model, or is damaged ({error})."
        ) from None
    if hasattr(policy, "lstm_actor"):
        raise JohnvilleError(f"{path} is recurrent, and an agent has no memory between calls.")
    policy.set_training_mode(False)
    return policy, data
