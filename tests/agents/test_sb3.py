"""Stable-Baselines3 models as agents."""

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN, PPO

from johnville import agents
from johnville.engine.errors import JohnvilleError


def saved(algorithm, path, **settings):
    env = gymnasium.make("johnville/john-v0")
    model = algorithm("MlpPolicy", env, seed=0, device="cpu", **settings)
    model.save(path)
    observation, info = env.reset(seed=0)
    return model, observation[None], info["action_mask"][None]


@pytest.mark.parametrize("algorithm", [MaskablePPO, PPO])
def test_a_policy_is_sampled_among_the_legal_actions(algorithm, tmp_path):
    model, seen, mask = saved(algorithm, tmp_path / "model.zip")
    agent = agents.load(f"sb3:{tmp_path / 'model.zip'}", seed=0)
    theirs = model.policy.get_distribution(torch.tensor(seen)).distribution.probs.detach().numpy()
    assert agent.probabilities(seen, mask) == pytest.approx(theirs * mask / (theirs * mask).sum())
    actions = agent.act(seen.repeat(500, axis=0), mask.repeat(500, axis=0))
    assert set(actions) == set(np.flatnonzero(mask))


def test_a_q_network_takes_its_best_legal_action(tmp_path):
    model, seen, mask = saved(DQN, tmp_path / "model.zip", buffer_size=1)
    values = model.q_net(torch.tensor(seen)).detach().numpy()
    best = np.where(mask, values, -np.inf).argmax()
    assert agents.load(f"sb3:{tmp_path / 'model'}").act(seen, mask) == [best]


def test_a_wrong_file_is_explained(tmp_path):
    saved(PPO, tmp_path / "john.zip")
    (tmp_path / "text.zip").write_text("text")
    for name, message in {"john": "not trained on", "text": "is not a St", "no": "No such"}.items():
        with pytest.raises(JohnvilleError, match=message):
            agents.load(f"sb3:{tmp_path / name}.zip", "internville")
