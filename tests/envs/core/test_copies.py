"""A copy continues as the original would, and neither disturbs the other."""

import copy

import numpy as np

from support.copies import each_way_to_copy
from support.play import Chooser, batch, module_of, open_auction, parallel, parallel_steps


@each_way_to_copy
def test_aec_in_the_middle_of_an_auction(game, clone):
    def play_on(env):
        choose, seen = Chooser(1), []
        for agent in env.agent_iter():
            seen.append((agent, env.last()))
            env.step(choose.for_aec(env))
        record = env.record()
        env.reset(seed=5)
        return seen, record, env.state()

    env = open_auction(game, record=True)
    env.step(int(env.last()[0]["action_mask"].nonzero()[0][1]))
    twin = clone(env)
    np.testing.assert_equal(play_on(twin), play_on(env))


@each_way_to_copy
def test_parallel_in_the_middle_of_a_game(game, clone):
    (env, observations), choose = parallel(game, record=True, max_cycles=25), Chooser()
    for _ in range(10):
        observations = env.step(choose.for_parallel(observations))[0]
    twin = clone(env)
    np.testing.assert_equal(
        list(parallel_steps(twin, observations)), list(parallel_steps(env, observations))
    )
    assert twin.record() == env.record()


@each_way_to_copy
def test_a_batch_in_the_middle_of_its_games(game, clone):
    def play_on(env, turn, steps):
        choose, turns = Chooser(1), []
        for _ in range(steps):
            turn = copy.deepcopy(env.step(choose.for_batch(turn)))
            turns.append(turn)
        return turns

    env, turn = batch(game, 3, record=True)
    turn = play_on(env, turn, 10)[-1]
    twin = clone(env)
    expected = play_on(env, turn, 200)
    assert any(each.done.any() for each in expected)
    for ours, theirs in zip(play_on(twin, turn, 200), expected, strict=True):
        assert all(map(np.array_equal, ours, theirs))
    assert twin.record(2) == env.record(2)


@each_way_to_copy
def test_an_environment_that_has_not_begun_keeps_its_options(game, clone):
    twin = clone(module_of(game).parallel_env(players=3))
    np.testing.assert_equal(twin.reset(seed=4)[0], parallel(game, 4, players=3)[1])
