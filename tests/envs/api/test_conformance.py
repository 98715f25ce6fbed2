"""PettingZoo's own tests, and the contracts that they leave out."""

import warnings
from functools import partial
from types import SimpleNamespace

import numpy as np
import pettingzoo
import pytest
from pettingzoo.utils import aec_to_parallel, parallel_to_aec

from johnville.engine.errors import JohnvilleError

from support.games import each_table_size
from support.play import Chooser, aec, ignore_illegal, module_of, parallel, parallel_steps

with warnings.catch_warnings():
    # PettingZoo's tests import its own games in a way that it has deprecated.
    warnings.filterwarnings("ignore", "The old environment creation API", DeprecationWarning)
    from pettingzoo import test as official


@ignore_illegal
@each_table_size
class TestOfficial:
    def test_api(self, game, players):
        official.api_test(module_of(game).env(players=players), num_cycles=100)

    def test_parallel_api(self, game, players):
        official.parallel_api_test(module_of(game).parallel_env(players=players), num_cycles=300)

    def test_seed(self, game, players):
        official.seed_test(partial(module_of(game).env, players=players), num_cycles=50)

    def test_parallel_seed(self, game, players):
        make = partial(module_of(game).parallel_env, players=players)
        official.parallel_seed_test(make, num_cycles=50)

    def test_state(self, game, players):
        module = module_of(game)
        official.state_test(module.env(players=players), module.parallel_env(players=players))

    def test_render(self, game, players):
        official.render_test(partial(module_of(game).env, players=players))

    def test_max_cycles_where_every_seat_acts_in_every_cycle(self, game, players):
        def parallel_env(**options):
            env = module_of(game).parallel_env(players=players, **options)
            env.reset(seed=0)
            for agent in env.agents:
                env.action_space(agent).seed(0)
            return env

        def env(**options):
            return parallel_to_aec(parallel_env(**options))

        official.max_cycles_test(SimpleNamespace(env=env, parallel_env=parallel_env))

    def test_max_cycles_in_the_parallel_api(self, game, players):
        """The official test's AEC half assumes that every seat acts in every cycle."""
        env, _ = parallel(game, players=players, max_cycles=4)
        for cycle in range(1, 5):
            actions = {agent: env.action_space(agent).sample() for agent in env.agents}
            _, _, terminations, truncations, _ = env.step(actions)
            assert set(truncations.values()) == {cycle == 4}
            assert not any(terminations.values())
        assert env.agents == []


@pytest.mark.parametrize(
    ("api", "base"), [("aec", pettingzoo.AECEnv), ("parallel", pettingzoo.ParallelEnv)]
)
def test_the_registry_makes_both_apis_with_options(game, api, base):
    env = pettingzoo.make(api, f"johnville/{game}-v0", players=3)
    env.reset(seed=0, options={"unknown to us": 1})
    assert isinstance(env, base)
    assert [agent.rpartition("_")[2] for agent in env.agents] == ["0", "1", "2"]
    assert len(env.unwrapped.action_names) == env.action_space(env.agents[0]).n


def test_raw_env_is_the_class_of_the_aec_environment(game):
    module = module_of(game)

    class Counted(module.raw_env):
        steps = 0

        def step(self, action):
            self.steps += 1
            super().step(action)

    own, usual, choose = Counted(players=3), aec(game, players=3), Chooser()
    own.reset(seed=0)
    for _ in usual.agent_iter():
        action = choose.for_aec(usual)
        usual.step(action)
        own.step(action)
    assert own.steps
    assert own.record() == usual.record()
    assert type(usual.unwrapped) is module.raw_env


def test_results_have_the_promised_types(game):
    env, first = parallel(game)
    for observations, rewards, terminations, truncations, _ in parallel_steps(env, first):
        for agent, seen in observations.items():
            assert (seen["observation"].dtype, seen["action_mask"].dtype) == (np.float32, np.int8)
            assert type(rewards[agent]) is float
            assert type(terminations[agent]) is type(truncations[agent]) is bool


def test_spaces_are_the_same_objects_each_time_and_fit_any_table(game):
    small, large = aec(game, players=2), aec(game, players=8)
    agent = small.agents[0]
    assert small.observation_space(agent) is small.observation_space(agent)
    assert small.action_space(agent) is small.action_space(agent)
    assert small.observation_space(agent) == large.observation_space(agent)
    assert len(set(small.feature_names)) == len(small.observe(agent)["observation"])


def test_a_space_of_an_unknown_seat_is_refused_with_the_nearest(game):
    env = aec(game)
    for getter in (env.observation_space, env.action_space, env.observe, env.view):
        with pytest.raises(JohnvilleError, match=f"Did you mean '{env.agents[1]}'"):
            getter(env.agents[1].replace("_", ""))


def test_max_cycles_can_be_written_and_truncates_in_aec_too(game):
    env, choose = aec(game, record=True), Chooser()
    assert env.max_cycles is None
    env.max_cycles = 3
    while not any(env.truncations.values()):
        env.step(choose.for_aec(env))
    assert all(env.truncations.values())
    assert not any(env.terminations.values())
    assert sum(event["event"] == "moves" for event in env.record()) == env.max_cycles == 3


def test_a_game_that_ends_on_its_last_cycle_is_terminated_not_truncated(game):
    cycles = len(list(parallel_steps(*parallel(game))))
    *_, (_, _, terminations, truncations, _) = parallel_steps(*parallel(game, max_cycles=cycles))
    assert (set(terminations.values()), set(truncations.values())) == ({True}, {False})


def test_aec_to_parallel_refuses_rather_than_misplays(game):
    with pytest.raises(AssertionError, match="parallel"):
        aec_to_parallel(module_of(game).env())
