"""Credit and advantages in the self-play buffer, against sums done by hand."""

import numpy as np
import pytest

from johnville.agents.training.buffer import SeatBuffer
from johnville.envs.core.decision_buffer import Decisions


def play(buffer, values, reward=((0, 0), (0, 0)), done=(False, False)):
    """Two tables of two seats. `values` is by (table, seat), and doubles as the observation."""
    tables, seats = np.array(list(values), np.int64).reshape(-1, 2).T.copy()
    seen = np.array(list(values.values()), np.float32)
    buffer.add(Decisions(None, np.ones((len(values), 8), np.int8), tables, seats))[:, 0] = seen
    buffer.decided(np.round(seen * 10), -seen, seen)
    buffer.credit(np.array(reward, float), np.array(done))


@pytest.fixture
def buffer():
    return SeatBuffer(64, seats=(2, 2), inputs=1, actions=8, seed=0)


def play_a_game(buffer):
    """Seat 1 is paid 2 while idle. At the end, seat 0 gets 1 and seat 1 gets -1."""
    play(buffer, {(0, 0): 0.1, (0, 1): 0.2})
    play(buffer, {(0, 0): 0.3}, reward=[[0, 2], [0, 0]])
    play(buffer, {(0, 0): 0.4, (0, 1): 0.5}, reward=[[1, -1], [0, 0]], done=[True, False])


def test_with_lambda_one_a_return_is_what_that_seat_went_on_to_earn(buffer):
    play_a_game(buffer)
    buffer.estimate_advantages(1.0)
    assert buffer.returns == pytest.approx([1, 1, 1, 1, -1])


def test_advantages_chain_through_one_seats_own_decisions(buffer):
    play_a_game(buffer)
    buffer.estimate_advantages(0.5)
    # Seat 0, last first: 1 - 0.4; then 0.4 - 0.3 + 0.6 / 2; then 0.3 - 0.1 + 0.4 / 2.
    # Seat 1: -1 - 0.5; then 2 + 0.5 - 0.2 - 1.5 / 2.
    assert buffer.returns - buffer.values == pytest.approx([0.4, 1.55, 0.4, 0.6, -1.5])


def test_nothing_flows_between_tables_or_from_one_game_to_the_next(buffer):
    play(buffer, {(0, 0): 0.1, (1, 0): 0.2}, reward=[[1, 5], [0, 0]], done=[True, False])
    play(buffer, {(0, 0): 0.3, (1, 0): 0.4}, reward=[[7, 0], [3, 0]], done=[True, True])
    buffer.estimate_advantages(1.0)
    assert buffer.returns == pytest.approx([1, 3, 7, 3])


def test_an_open_decision_bootstraps_this_rollout_and_is_learned_from_in_the_next(buffer):
    play(buffer, {(1, 1): 0.1})
    play(buffer, {(1, 1): 0.3}, reward=[[0, 0], [0, 2]])
    buffer.estimate_advantages(1.0)
    assert (buffer.values, buffer.returns) == (pytest.approx([0.1]), pytest.approx([0.3]))
    buffer.reset()
    play(buffer, {(1, 0): 0.5}, reward=[[0, 0], [0, 1]], done=[False, True])
    buffer.estimate_advantages(1.0)
    assert (buffer.values, buffer.returns) == (pytest.approx([0.3, 0.5]), pytest.approx([3, 0]))


def test_minibatches_hold_each_settled_decision_once_with_its_own_columns(buffer):
    play_a_game(buffer)
    play(buffer, {(0, 0): 0.9})
    buffer.estimate_advantages(1.0)
    rows = [
        [float(each) for each in row]
        for x in buffer.get(2)
        for row in zip(
            x.actions, x.observations, x.old_values, x.old_log_prob, x.returns, strict=True
        )
    ]
    expected = [[n, n / 10, n / 10, -n / 10, 1 if n < 5 else -1] for n in range(1, 6)]
    np.testing.assert_allclose(sorted(rows), expected, rtol=1e-6)
