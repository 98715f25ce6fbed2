"""Stable-Baselines3 models as agents."""

import pickle

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import ARS, QRDQN, MaskablePPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.callbacks import CheckpointCallback
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

from johnville import agents
from johnville.engine.errors import JohnvilleError

from support.play import batch

# Stock algorithms know no masks.
pytestmark = pytest.mark.filterwarnings("ignore::johnville.envs.core.illegal.IllegalActionWarning")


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


@pytest.mark.parametrize("algorithm", [QRDQN, ARS])
def test_other_greedy_models_play_as_they_predict(algorithm, game, tmp_path):
    settings = {"buffer_size": 1} if algorithm is QRDQN else {"zero_policy": False}
    model = algorithm("MlpPolicy", f"johnville/{game}-v0", seed=0, device="cpu", **settings)
    model.save(tmp_path / "model.zip")
    _, turn = batch(game, 16)
    agent = agents.load(f"sb3:{tmp_path / 'model.zip'}", game, seed=0)
    theirs, _ = model.predict(turn.observation, deterministic=True)
    assert agent.act(turn.observation, np.ones_like(turn.action_mask)).tolist() == theirs.tolist()


def normalised(game, algorithm=PPO, steps=64, callback=None, **scaling):
    env = VecNormalize(DummyVecEnv([lambda: gymnasium.make(f"johnville/{game}-v0")]), **scaling)
    settings = {"n_steps": 64, "n_epochs": 1} if algorithm is PPO else {"buffer_size": 100}
    return algorithm("MlpPolicy", env, seed=0, device="cpu", **settings).learn(steps, callback), env


def plays_as_trained(path, game, model, env):
    _, turn = batch(game, 16)
    agent = agents.load(f"sb3:{path}", game)
    for _ in range(2):
        agent = pickle.loads(pickle.dumps(agent))
    theirs, _ = model.predict(env.normalize_obs(turn.observation), deterministic=True)
    return (agent.logits(turn.observation, turn.action_mask).argmax(axis=1) == theirs).all()


@pytest.mark.parametrize("algorithm", [PPO, DQN])
@pytest.mark.parametrize("name", ["model_vecnormalize.pkl", "vec_normalize.pkl"])
def test_a_normalised_model_plays_with_its_statistics_or_not_at_all(
    game, algorithm, name, tmp_path
):
    model, env = normalised(game, algorithm)
    model.save(tmp_path / "model.zip")
    with pytest.raises(JohnvilleError, match=r"scaled observations.*model_vecnormalize\.pkl"):
        agents.load(f"sb3:{tmp_path / 'model.zip'}", game)
    env.save(tmp_path / name)
    assert plays_as_trained(tmp_path / "model", game, model, env)


def test_the_statistics_of_a_checkpoint_callback_are_found(tmp_path):
    saving = CheckpointCallback(64, tmp_path, save_vecnormalize=True)
    model, env = normalised("john", DQN, callback=saving)
    assert plays_as_trained(tmp_path / "rl_model_64_steps.zip", "john", model, env)


def test_other_statistics_and_damaged_ones_are_refused(tmp_path):
    model, env = normalised("john")
    model.save(tmp_path / "model.zip")
    PPO.load(tmp_path / "model.zip", env, device="cpu").save(tmp_path / "again.zip")
    normalised("john", steps=128)[1].save(tmp_path / "vecnormalize.pkl")
    for name in ("model", "again"):
        with pytest.raises(JohnvilleError, match="scaled observations"):
            agents.load(f"sb3:{tmp_path / name}")
    for content, message in {b"text": "is damaged", pickle.dumps(1): "not a saved Vec"}.items():
        (tmp_path / "model_vecnormalize.pkl").write_bytes(content)
        with pytest.raises(JohnvilleError, match=message):
            agents.load(f"sb3:{tmp_path / 'model'}")


@pytest.mark.parametrize("algorithm", [PPO, DQN])
def test_scaled_rewards_alone_need_no_statistics(algorithm, tmp_path):
    model, env = normalised("john", algorithm, norm_obs=False)
    model.save(tmp_path / "model.zip")
    assert plays_as_trained(tmp_path / "model.zip", "john", model, env)
