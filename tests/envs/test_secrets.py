"""Sealed answers and the random state reach nobody, through any channel."""

import copy

import numpy as np
import pytest

from support.channels import told_to, told_to_spectator
from support.games import each_variant
from support.play import Chooser, aec, legal, open_auction, parallel, seats_asked


def after(env, action):
    env = copy.deepcopy(env)
    env.step(action)
    return env


@each_variant
def test_a_pending_answer_changes_nothing_for_anyone_else(game, variant):
    env, choose, compared = aec(game, render_mode="ansi", **variant), Chooser(), 0
    for step, agent in enumerate(env.agent_iter(40)):
        if agent in seats_asked(env)[:-1] and step % 5 == 0:
            actions, seat = legal(env.last()[0]["action_mask"]), env.agents.index(agent)
            low, high = after(env, actions[0]), after(env, actions[-1])
            for other in range(env.num_agents):
                assert (told_to(low, other) == told_to(high, other)) == (other != seat)
            assert told_to_spectator(low) == told_to_spectator(high)
            compared += 1
        env.step(choose.for_aec(env))
    has_auctions = env.max_num_agents > 1 and variant.get("initiative") != "cycle"
    assert bool(compared) == has_auctions


def test_the_picture_hides_a_pending_answer_but_the_critics_state_holds_it(game):
    env = open_auction(game, render_mode="rgb_array")
    actions = legal(env.last()[0]["action_mask"])
    low, high = after(env, actions[0]), after(env, actions[-1])
    assert told_to_spectator(low) == told_to_spectator(high)
    assert not np.array_equal(low.state(), high.state())


def test_not_having_answered_differs_from_the_most_passive_answer(game):
    env = open_auction(game, record=True)
    seat = env.agents.index(env.agent_selection)
    answered = after(env, legal(env.last()[0]["action_mask"])[0])
    for channel in ("observation", "json"):
        assert told_to(env, seat)[channel] != told_to(answered, seat)[channel]


@pytest.mark.parametrize("field", ["seed", "series", "dice", "narrator", "deal"])
def test_no_channel_holds_the_seed_or_the_random_state(game, field):
    env = open_auction(game, render_mode="ansi")
    other = copy.deepcopy(env)
    column = other.tables.cores[field]
    (column["state"] if column.dtype.names else column)[:] = 12345
    assert told_to(env, 0) == told_to(other, 0)
    assert told_to_spectator(env) == told_to_spectator(other)


def test_no_view_prints_the_seed_or_the_list_of_moves(game):
    seed = 987654321987
    env = open_auction(game, seed, render_mode="ansi")
    for told in (repr(told_to(env, 0)), repr(told_to_spectator(env))):
        assert str(seed) not in told
        assert "'moves'" not in told


def test_changing_a_record_or_a_view_does_not_change_the_game(game):
    env = open_auction(game, record=True)
    before = copy.deepcopy(env.record())
    for event in (*env.record(), *env.view(0).events):
        event.clear()
    assert env.record() == before


def test_a_parallel_observation_does_not_lead_to_other_seats_rows(game):
    _, observations = parallel(game)
    assert all(array.base is None for seen in observations.values() for array in seen.values())
