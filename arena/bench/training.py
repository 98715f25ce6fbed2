"""Samples learned from per second, with the same width and epochs on both sides."""

import supersuit
from stable_baselines3 import PPO
from stable_baselines3.common.logger import Logger

from johnville.agents.recipe import Recipe
from johnville.agents.training.self_play import SelfPlayPPO
from johnville.arena.bench.drivers import Driver
from johnville.arena.bench.peers import rock_paper_scissors
from johnville.envs.config import Config

HIDDEN = (64, 64)
EPOCHS = 4
PEER_MINIBATCHES = (512, 2048, 8192)

_PEER_COPIES, _PEER_STEPS = 32, 128


def self_play_driver(config: Config, recipe: Recipe, seed: int) -> Driver:
    matched = recipe.model_copy(update={"hidden": HIDDEN, "epochs": EPOCHS})
    return _one_update(SelfPlayPPO(config, matched, seed))


def supersuit_driver(minibatch: int) -> Driver:
    seats = supersuit.pettingzoo_env_to_vec_env_v1(rock_paper_scissors("parallel"))
    env = supersuit.concat_vec_envs_v1(seats, _PEER_COPIES, base_class="stable_baselines3")
    model = PPO(
        "MlpPolicy",
        env,
        n_steps=_PEER_STEPS,
        batch_size=minibatch,
        n_epochs=EPOCHS,
        policy_kwargs={"net_arch": list(HIDDEN)},
        device="cpu",
    )
    model.set_logger(Logger(None, []))
    return _one_update(model)


def _one_update(model: PPO | SelfPlayPPO) -> Driver:
    def drive() -> int:
        before = model.num_timesteps
        model.learn(1, reset_num_timesteps=False)
        return model.num_timesteps - before

    return drive
