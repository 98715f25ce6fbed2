"""The one-seat Gymnasium environment, and its vector form."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from johnville import agents
from johnville.agents.solo import SoloVectorEnv
from johnville.agents.uniform import RandomAgent
from johnville.engine.errors import JohnvilleError

from support.copies import each_way_to_copy
from support.games import each_reward, each_table_size
from support.play import Chooser, ignore_illegal


def make(game, **options):
    return gymnasium.make(f"johnville/{game}-v0", **options)


def make_vec(game, tables, **options):
    return gymnasium.make_vec(f"johnville/{game}-v0", tables, **options)


def play_on(env, seed=0):
    choose, steps = Chooser(seed), []
    while not (steps and any(steps[-1][2:4])):
        steps.append(env.step(choose(env.action_masks())))
    return steps


def vector_steps(env, count):
    choose = Chooser()
    return [env.step([choose(mask) for mask in env.action_masks()]) for _ in range(count)]


@ignore_illegal
@each_table_size
def test_gymnasiums_checker_passes(game, players):
    check_env(make(game, players=players).unwrapped)


@each_reward
def test_the_learners_return_is_its_own_seats_payoff(game, reward):
    env, returns = make(game, seat=2, reward=reward, opponents="random"), []
    for seed in range(30):
        env.reset(seed=seed)
        returns.append(sum(step[1] for step in play_on(env, seed)))
        assert returns[-1] == pytest.approx(env.tables.cores["paid"][0, 2])
    assert len(set(returns)) > 1


def test_the_learner_is_asked_only_for_real_decisions(game):
    env = make(game, on_illegal="raise")
    _, info = env.reset(seed=0)
    np.testing.assert_equal(info["action_mask"], env.action_masks())
    *steps, last = play_on(env)
    assert all(step[4]["action_mask"].sum() > 1 for step in steps)
    assert last[2:4] == (True, False)
    with pytest.raises(JohnvilleError, match="the game is over"):
        env.step(0)


def test_max_cycles_truncates(game):
    env = make(game, max_cycles=3)
    env.reset(seed=0)
    assert play_on(env)[-1][2:4] == (False, True)


def test_an_illegal_action_is_flagged(game):
    env = make(game)
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="may not play 0"):
        assert env.step(0)[4]["illegal_action"] is True


def test_each_seat_may_have_its_own_opponent(game):
    class Spy:
        def __init__(self):
            self.agent, self.rows = agents.load("random", game, 0), 0

        def act(self, observation, action_mask):
            self.rows += len(observation)
            return self.agent.act(observation, action_mask)

    spy = Spy()
    env = make(game, players=3, seat=1, opponents=["naive", spy], record=True)
    env.reset(seed=0)
    play_on(env)
    moves = [event["actions"] for event in env.record() if event["event"] == "moves"]
    assert 0 < spy.rows <= sum(actions[2] != "wait" for actions in moves)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponents": "nave"}, "Did you mean 'naive'"),
        ({"opponents": ["naive"]}, "one agent, or a list of 3"),
        ({"opponents": RandomAgent}, "not its class"),
        ({"seat": 4}, "The nearest is 3"),
    ],
)
def test_a_bad_seating_is_refused(game, options, message):
    with pytest.raises(JohnvilleError, match=message):
        make(game, players=4, **options)


@each_way_to_copy
def test_a_copy_continues_alike_with_its_opponents_dice(game, clone):
    env = make(game, opponents="random")
    env.reset(seed=0)
    env.step(Chooser()(env.action_masks()))
    twin = clone(env)
    np.testing.assert_equal(play_on(twin), play_on(env))


def test_the_vector_form_is_native_and_restarts_on_the_next_step(game):
    env = make_vec(game, 4, on_illegal="raise")
    assert isinstance(env, SoloVectorEnv)
    env.reset(seed=0)
    ended, games = np.zeros(4, bool), 0
    for observations, rewards, terminated, truncated, info in vector_steps(env, 150):
        assert observations in env.observation_space
        assert not np.concatenate([rewards[ended], terminated[ended], truncated]).any()
        assert (info["action_mask"][~terminated].sum(axis=1) > 1).all()
        ended, games = terminated, games + terminated.sum()
    assert games > 4


def test_a_vector_of_one_plays_what_the_lone_environment_does(game):
    lone, vector = make(game), make_vec(game, 1)
    lone.reset(seed=3)
    vector.reset(seed=3)
    steps = play_on(lone)
    for ours, theirs in zip(steps, vector_steps(vector, len(steps)), strict=True):
        np.testing.assert_equal(ours[:4], [column[0] for column in theirs[:4]])


@each_way_to_copy
def test_a_copy_of_the_vector_form_continues_alike(game, clone):
    env = make_vec(game, 2)
    env.reset(seed=0)
    vector_steps(env, 3)
    twin = clone(env)
    np.testing.assert_equal(vector_steps(twin, 40), vector_steps(env, 40))


def test_the_vector_form_refuses_what_it_would_otherwise_ignore(game):
    with pytest.raises(JohnvilleError, match="pass max_cycles"):
        make_vec(game, 2, max_episode_steps=5)
    with pytest.raises(JohnvilleError, match="no reset_mask"):
        make_vec(game, 2).reset(options={"reset_mask": np.array([True, False])})


@pytest.mark.parametrize("maker", [make, lambda game, **options: make_vec(game, 3, **options)])
def test_a_seat_that_never_gets_a_decision_is_refused(maker):
    env = maker("internville", sheets="dealt", initiative="cycle", seat=3, max_cycles=3)
    with pytest.raises(JohnvilleError, match=r"seat 3 had no decision .* Raise max_cycles from 3"):
        env.reset(seed=0)
