"""Stable-Baselines3 as it comes, on our environments."""

import re
import runpy
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import SubprocVecEnv

from johnville import agents
from johnville.agents.solo import SoloEnv
from johnville.agents.training.vec_env import SoloVecEnv
from johnville.envs.core.illegal import IllegalActionWarning
from johnville.envs.game import find_game

from support.copies import each_way_to_copy
from support.games import each_reward, each_table_size
from support.play import Chooser, ignore_illegal

EXAMPLE = Path(__file__).parents[3] / "examples" / "stock_sb3.py"


def started(game, tables, seed=0, **options):
    env = SoloVecEnv(game, tables, on_illegal="raise", **options)
    env.seed(seed)
    env.reset()
    return env


def steps(env, count):
    choose = Chooser()
    return [env.step(np.array([choose(x) for x in get_action_masks(env)])) for _ in range(count)]


def test_the_example_is_short_and_runs_and_its_masked_learner_beats_chance(capsys, monkeypatch):
    # Only the masked learner's score is judged, so the other need not train for long.
    learn = PPO.learn
    monkeypatch.setattr(PPO, "learn", lambda model, steps: learn(model, steps // 10))
    assert len(EXAMPLE.read_text().splitlines()) < 20
    with pytest.warns(IllegalActionWarning):
        runpy.run_path(str(EXAMPLE))
    shares = dict(re.findall(r"(\w+) won (\d+)%", capsys.readouterr().out))
    assert list(shares) == ["MaskablePPO", "PPO"]
    # Random play wins about 6% of its games among `naive`.
    assert int(shares["MaskablePPO"]) >= 10


@pytest.mark.parametrize("observation", ["features", "history"])
def test_masks_work_in_a_spawned_process(game, observation):
    options = {"opponents": agents.load("heuristic", game), "observation": observation}
    make = partial(SoloEnv, game, on_illegal="raise", **options)
    env = SubprocVecEnv([make], start_method="spawn")
    try:
        model = MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=0).learn(128)
    finally:
        env.close()
    assert model.num_timesteps == 128


def test_a_masked_learner_trains_on_history_and_is_shown_each_games_end(game):
    env = started(game, 4, observation="history")
    ends = [x["terminal_observation"] for *_, infos in steps(env, 80) for x in infos if x]
    assert ends
    assert not find_game(game).history.named(np.array(ends)).head.phase.any()
    model = MaskablePPO("MlpPolicy", env, n_steps=16, n_epochs=1, seed=0).learn(64)
    assert model.num_timesteps == 64


@ignore_illegal
@each_table_size
def test_sb3s_checker_passes(game, players):
    check_env(gymnasium.make(f"johnville/{game}-v0", players=players))


@each_reward
def test_the_vec_env_plays_and_pays_as_the_lone_one_does_but_resets_at_once(game, reward):
    vec, choose = started(game, 1, 5, seat=1, reward=reward), Chooser()
    lone = SoloEnv(game, seat=1, reward=reward)
    lone.reset(seed=5)
    assert is_masking_supported(vec)
    games = 0
    while games < 3:
        action = choose(lone.action_masks())
        expected, payment, terminated, _, _ = lone.step(action)
        [observation], [paid], [done], [info] = vec.step(np.array([action]))
        assert (paid, done) == (pytest.approx(payment), terminated)
        if done:
            np.testing.assert_equal(info["terminal_observation"], expected)
            assert info["TimeLimit.truncated"] is False
            expected, games = lone.reset()[0], games + 1
        np.testing.assert_equal(observation, expected)


def test_a_truncated_game_can_be_bootstrapped(game):
    ends = [infos[0] for *_, done, infos in steps(started(game, 1, max_cycles=3), 6) if done[0]]
    assert ends
    assert all(info["TimeLimit.truncated"] and info["terminal_observation"].any() for info in ends)


def test_neighbouring_seeds_share_no_table(game):
    plays = [np.stack([x[0] for x in steps(started(game, 4, seed), 20)], axis=1) for seed in (0, 1)]
    assert len({table.tobytes() for play in plays for table in play}) == 8


@each_way_to_copy
def test_a_copy_of_the_vec_env_continues_alike(game, clone):
    env = started(game, 2)
    steps(env, 3)
    twin = clone(env)
    np.testing.assert_equal(steps(twin, 40), steps(env, 40))
