"""Whole games of every kind. They are here so that they also run with bounds checks."""

import numpy as np

from support.games import each_table_size, each_variant
from support.play import Chooser, aec, batch, parallel, parallel_steps


@each_variant
def test_observations_and_states_stay_in_their_spaces_and_no_mask_is_empty(game, variant):
    for seed in range(3):
        env, first = parallel(game, seed, record=True, on_illegal="raise", **variant)
        for observations, *_ in parallel_steps(env, first, seed):
            assert env.state() in env.state_space
            for agent, seen in observations.items():
                assert seen in env.observation_space(agent)
                assert seen["action_mask"].any()


@each_table_size
def test_a_table_where_everyone_always_passes_finishes(game, players):
    env, turn = batch(game, 16, players=players)
    has_finished = np.zeros(16, bool)
    for _ in range(2000):
        turn = env.step(turn.action_mask.argmax(axis=1))
        has_finished |= turn.done
        if has_finished.all():
            break
    assert has_finished.all()


@each_table_size
def test_an_aec_game_ends(game, players):
    env, choose = aec(game, players=players, record=True), Chooser()
    for _ in env.agent_iter(10_000):
        env.step(choose.for_aec(env))
    assert (env.agents, env.record()[-1]["event"]) == ([], "end")
