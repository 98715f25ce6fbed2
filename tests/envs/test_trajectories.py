"""What other people's trainers need of a batch."""

import copy

import numpy as np
import pytest

from johnville.engine.errors import JohnvilleError
from johnville.envs.trajectories import Trajectories

from support.games import each_reward
from support.play import Chooser, batch, module_of, parallel, parallel_steps


@pytest.mark.parametrize("observation", ["features", "history", "both"])
def test_a_batch_describes_its_rows(game, observation):
    env, turn = batch(game, 3, observation=observation)
    assert env.single_observation_space.contains(turn.observation[0])
    assert env.single_state_space.contains(env.state()[0])
    assert env.single_action_space.n == len(env.action_names) == turn.action_mask.shape[1]
    assert len(env.feature_names) == turn.observation.shape[1]
    assert len(set(env.state_names)) == env.state().shape[1]
    assert turn.last.observation.shape == (0, 4, len(env.feature_names))


def test_first_marks_each_seats_first_row_of_each_game(game):
    (env, turn), choose, seen, games = batch(game, 3), Chooser(), set(), 0
    for _ in range(200):
        rows = list(zip(turn.table.tolist(), turn.seat.tolist(), strict=True))
        assert turn.first.tolist() == [row not in seen for row in rows]
        turn = env.step(choose.for_batch(turn))
        seen, games = {x for x in seen.union(rows) if not turn.done[x[0]]}, games + turn.done.sum()
        assert not len(turn.last.table)
    assert games > 3


def test_a_truncated_game_leaves_its_last_observations_and_state(game):
    lone, first = parallel(game, max_cycles=9)
    *_, (expected, *_) = parallel_steps(lone, first)
    (env, turn), choose = batch(game, 1, max_cycles=9), Chooser()
    while not turn.truncated[0]:
        turn = env.step(choose.for_batch(turn))
    last = turn.last
    env.step(choose.for_batch(turn))
    assert last.table.tolist() == [0]
    np.testing.assert_equal(last.observation[0], [x["observation"] for x in expected.values()])
    np.testing.assert_equal(last.state[0], lone.state())


@each_reward
@pytest.mark.parametrize("observation", ["features", "history"])
def test_each_seat_gets_its_own_rows_and_its_own_payoff(game, reward, observation):
    env = module_of(game).batch_env(3, reward=reward, observation=observation)
    log, choose = Trajectories(env, gamma=0.5), Chooser(lean=0.8)
    turn, open_rows, paid, expected, taken = log.reset(0), {}, np.zeros((3, 4)), [], []
    for step in range(160):
        actions = choose.for_batch(turn)
        for row, owner in enumerate(zip(turn.table.tolist(), turn.seat.tolist(), strict=True)):
            kept = turn.observation[row].copy(), actions[row], step, paid[owner]
            open_rows.setdefault(owner, []).append(kept)
        turn = log.step(actions, step=np.full(len(actions), step))
        paid += turn.reward
        for owner in [x for x in open_rows if turn.done[x[0]]]:
            expected.append((owner, open_rows.pop(owner), paid[owner]))
        paid[turn.done] = 0
        taken += log.take() if step % 50 == 9 else []
    found = {(x.table, x.seat, x.extras["step"][0]): x for x in taken + log.take()}
    assert len(found) == len(expected) > 8
    assert any(payoff for *_, payoff in expected)
    for owner, rows, payoff in expected:
        observations, actions, steps, earned = zip(*rows, strict=True)
        own = found[(*owner, steps[0])]
        assert np.array_equal(own.observation, observations)
        assert (own.action.tolist(), own.extras["step"].tolist()) == (list(actions), list(steps))
        assert own.reward == pytest.approx(np.diff([0, *earned[1:], payoff]))
        assert own.returns == pytest.approx(own.reward + 0.5 * np.append(own.returns[1:], 0))
        assert (own.last_observation is None) == (observation == "features")


def test_a_truncated_trajectory_can_be_bootstrapped(game):
    log, choose = Trajectories(module_of(game).batch_env(2, max_cycles=6)), Chooser()
    turn = log.reset(0)
    while not turn.done.any():
        turn = log.step(choose.for_batch(turn))
    own = log.take()[1]
    assert own.truncated
    np.testing.assert_equal(own.last_observation, turn.last.observation[0, own.seat])
    np.testing.assert_equal(own.last_state, turn.last.state[0])


def test_bad_input_is_refused_and_nothing_is_lost(game):
    env = module_of(game).batch_env(2)
    with pytest.raises(JohnvilleError, match="gamma"):
        Trajectories(env, gamma=2)
    log = Trajectories(env)
    with pytest.raises(JohnvilleError, match="reset"):
        log.step([])
    turn = log.step(log.reset(0).action_mask.argmax(axis=1), value=np.zeros(8))
    twin, actions = copy.deepcopy(log), turn.action_mask.argmax(axis=1)
    for moves, extras, message in [
        (actions, {"value": [0]}, "should have"),
        (actions, {}, "same extras"),
        (actions[1:], {"value": actions}, "one per row"),
    ]:
        with pytest.raises(JohnvilleError, match=message):
            log.step(moves, **extras)
    for each in log, twin:
        now = turn if each is log else twin.step(actions, value=actions)
        while not now.done.any():
            now = each.step(now.action_mask.argmax(axis=1), value=now.seat)
        each.lengths = [len(x.action) for x in each.take()]
    assert log.lengths == twin.lengths != []
