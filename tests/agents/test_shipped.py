"""What holds for every agent that comes with a game."""

import pickle

import numpy as np
import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.agents.readable import has_memory
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config
from johnville.envs.game import find_game

from support.copies import each_way_to_copy
from support.games import each_variant
from support.play import batch, legal, parallel
from support.runs import untrained


def with_memory_or_not(game, seed=0):
    # Solvers play one preset, and `search` is too slow for so many games.
    apart = ("search", *agents.catalogue.scripts_of(find_game(game)).solvers)
    names = [name for name in agents.names(game) if name not in apart]
    return [*(agents.load(name, game, seed) for name in names), untrained(game, seed)]


def everyone(game, seed=0):
    """Those that have `act`."""
    return [agent for agent in with_memory_or_not(game, seed) if not has_memory(agent)]


def actions_over_time(agent, game):
    env, turn = batch(game, 16)
    actions = []
    for _ in range(30):
        actions.append(agent.act(turn.observation, turn.action_mask).tolist())
        turn = env.step(actions[-1])
    return actions


@each_variant
def test_all_play_legally_under_every_option(game, variant):
    config = Config.of(game, {**variant, "on_illegal": "raise"})
    for agent in with_memory_or_not(game):
        assert play_games(config, [agent] * config.options.players, 50, seed=0).done.all()


def test_all_play_the_parallel_api_one_observation_at_a_time(game):
    for agent in everyone(game):
        env, observations = parallel(game, on_illegal="raise")
        while env.agents:
            actions = {name: agent.act(**seen) for name, seen in observations.items()}
            assert all(np.ndim(action) == 0 for action in actions.values())
            observations = env.step(actions)[0]


def test_no_rows_get_no_actions_and_rows_are_left_as_they_were(game):
    _, turn = batch(game, 2)
    rows = turn.observation.copy(), turn.action_mask.copy()
    for agent in everyone(game):
        assert agent.act(turn.observation[:0], turn.action_mask[:0]).shape == (0,)
        agent.act(*rows)
        np.testing.assert_equal(rows, turn[:2])


def test_lists_and_other_dtypes_are_read_alike(game):
    _, turn = batch(game, 8)
    for one, other in zip(everyone(game), everyone(game), strict=True):
        loose = other.act(turn.observation.tolist(), turn.action_mask.astype(bool))
        assert one.act(turn.observation, turn.action_mask).tolist() == loose.tolist()


def test_arrays_of_the_wrong_kind_are_explained(game):
    agent, (env, observations) = agents.load("naive", game), parallel(game)
    seen = observations[env.agents[0]]
    with pytest.raises(JohnvilleError, match="takes observations and masks shaped"):
        agent.act(seen["action_mask"], seen["observation"])
    with pytest.raises(JohnvilleError, match="takes two arrays"):
        agent.act(seen, seen["action_mask"])


def test_a_seed_repeats_an_agents_play_and_another_does_not(game):
    for one, other in zip(everyone(game, 1), everyone(game, 1), strict=True):
        assert actions_over_time(one, game) == actions_over_time(other, game)
    plays = [actions_over_time(agents.load("random", game, x), game) for x in (0, 1, None, None)]
    assert len(set(map(str, plays))) == 4


def test_no_two_play_alike(game):
    plays = [str(actions_over_time(agent, game)) for agent in everyone(game)]
    assert len(set(plays)) == len(plays)


def test_random_takes_each_legal_action_evenly(game):
    _, turn = batch(game, 1)
    rows = [np.repeat(column[:1], 20_000, axis=0) for column in turn[:2]]
    actions, counts = np.unique(agents.load("random", game, 0).act(*rows), return_counts=True)
    assert actions.tolist() == legal(turn.action_mask[0])
    assert counts == pytest.approx(20_000 / len(actions), rel=0.15)


@each_way_to_copy
def test_a_copy_carries_on_with_the_same_dice(game, clone):
    for agent in everyone(game):
        actions_over_time(agent, game)
        twin = clone(agent)
        assert actions_over_time(twin, game) == actions_over_time(agent, game)


def test_a_pickle_holds_no_code_for_a_worker_to_compile_again(game):
    assert b"numba" not in pickle.dumps(agents.load("heuristic", game))
