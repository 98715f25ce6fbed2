"""AEC, Parallel and the batch are one game, and pay each reward once."""

from collections import Counter

import numpy as np
import pytest

from support.games import each_reward, each_table_size, each_variant
from support.play import Chooser, aec, batch, finished, legal, parallel, parallel_steps


@each_variant
@pytest.mark.parametrize("seed", [0, 1])
def test_the_same_seed_and_choices_give_the_same_record(game, variant, seed):
    expected = finished(game, seed, **variant).record()

    env, choose = aec(game, seed, record=True, **variant), Chooser(seed)
    for _ in env.agent_iter():
        env.step(choose.for_aec(env))
    assert env.record() == expected

    (env, turn), choose = batch(game, 1, seed, record=True, **variant), Chooser(seed)
    while not turn.done[0]:
        turn = env.step(choose.for_batch(turn))
    assert env.record(previous=True) == expected


@each_reward
def test_no_reward_is_lost_or_doubled_while_a_seat_is_idle(game, reward):
    anything_paid = False
    for seed in range(4):
        env, choose = aec(game, seed, reward=reward), Chooser(seed)
        from_last, from_rewards, from_parallel = Counter(), Counter(), Counter()
        for agent in env.agent_iter():
            from_last[agent] += env.last()[1]
            env.step(choose.for_aec(env))
            from_rewards.update(env.rewards)
        for _, rewards, *_ in parallel_steps(*parallel(game, seed, reward=reward), seed):
            from_parallel.update(rewards)
        (many, turn), choose, from_batch = batch(game, 1, seed, reward=reward), Chooser(seed), 0
        while not turn.done[0]:
            turn = many.step(choose.for_batch(turn))
            from_batch = from_batch + turn.reward[0]

        payoffs = env.tables.cores["paid"][0, : env.max_num_agents].tolist()
        for totals in (from_last, from_rewards, from_parallel):
            assert [totals[agent] for agent in env.possible_agents] == pytest.approx(payoffs)
        assert from_batch.tolist() == pytest.approx(payoffs)
        anything_paid |= any(payoffs)
    assert anything_paid


def test_aec_asks_only_seats_with_a_decision_and_one_may_act_twice_running(game):
    twice_running = 0
    for seed in range(3):
        env, choose, previous = aec(game, seed), Chooser(seed), None
        while not any(env.terminations.values()):
            assert env.action_names[legal(env.last()[0]["action_mask"])[0]] != "wait"
            twice_running += env.agent_selection == previous
            previous = env.agent_selection
            env.step(choose.for_aec(env))
    assert twice_running


def test_an_idle_seat_can_only_wait_and_may_be_left_out(game):
    (env, observations), choose, left_out = parallel(game, record=True), Chooser(), 0
    wait = env.action_names.index("wait")
    while env.agents:
        actions = choose.for_parallel(observations)
        for agent, seen in observations.items():
            if seen["action_mask"][wait]:
                assert legal(seen["action_mask"]) == [wait]
                del actions[agent]
                left_out += 1
        observations = env.step(actions)[0]
    assert left_out
    assert env.record() == finished(game).record()


@each_table_size
def test_keys_are_stable_and_the_end_is_flagged_on_its_step(game, players):
    env, first = parallel(game, players=players, record=True)
    for result in parallel_steps(env, first):
        assert [list(each) for each in result] == [env.possible_agents] * 5
        is_over = env.record()[-1]["event"] == "end"
        assert set(result[2].values()) == {is_over}
        assert env.agents == ([] if is_over else env.possible_agents)


def test_results_are_never_overwritten_by_later_calls(game):
    env, first = parallel(game)
    turns, choose = aec(game), Chooser()
    arrays = [env.state(), turns.state()]
    for seen in (*first.values(), turns.last()[0], turns.observe(turns.agents[1])):
        arrays += seen.values()
    copies = [array.copy() for array in arrays]
    for _ in parallel_steps(env, first):
        env.state()
    for _ in turns.agent_iter():
        turns.state()
        turns.step(choose.for_aec(turns))
    np.testing.assert_equal(arrays, copies)
