"""Many tables at once: rows, restarts and seeds."""

import copy
import json

import numpy as np
import pytest

from johnville.engine.errors import JohnvilleError

from support.games import each_variant
from support.play import Chooser, batch, finished, module_of, parallel


def passive_games(game, tables, seed):
    """Each table's first game, as text, when everyone always passes."""
    env, turn = batch(game, tables, seed, record=True)
    games = {}
    while len(games) < tables:
        turn = env.step(turn.action_mask.argmax(axis=1))
        for table in turn.done.nonzero()[0].tolist():
            games.setdefault(table, json.dumps(env.record(table, previous=True)))
    return [games[table] for table in range(tables)]


@each_variant
def test_every_row_is_a_real_decision_and_every_table_has_one(game, variant):
    (env, turn), choose = batch(game, 4, **variant), Chooser()
    for _ in range(150):
        assert (turn.action_mask.sum(axis=1) > 1).all()
        assert set(turn.table.tolist()) == {0, 1, 2, 3}
        assert len(set(zip(turn.table, turn.seat, strict=True))) == len(turn.observation)
        turn = env.step(choose.for_batch(turn))


def test_rows_hold_what_the_parallel_api_shows_those_seats(game):
    (env, observations), (many, turn) = parallel(game, 7), batch(game, 1, 7)
    for row, seat in enumerate(turn.seat):
        seen = observations[env.agents[seat]]
        np.testing.assert_equal(turn.observation[row], seen["observation"])
        np.testing.assert_equal(turn.action_mask[row], seen["action_mask"])
    np.testing.assert_equal(many.state()[0], env.state())


def test_tables_play_different_games_and_neighbouring_seeds_share_none(game):
    assert len({*passive_games(game, 8, 0), *passive_games(game, 8, 1)}) == 16


def test_a_seed_repeats_and_no_seed_does_not(game):
    assert passive_games(game, 2, 5) == passive_games(game, 2, 5)
    assert passive_games(game, 2, None) != passive_games(game, 2, None)


def test_a_reset_with_no_seed_carries_on_the_seeded_series(game):
    one, two = finished(game), finished(game)
    seeds = []
    for env in (one, two):
        env.reset()
        seeds.append(env.tables.record(0).seed)
    assert seeds[0] == seeds[1] != 0


def test_a_finished_table_starts_its_next_game_in_the_same_step(game):
    (env, turn), choose = batch(game, 1, record=True), Chooser()
    with pytest.raises(JohnvilleError, match="still playing its first game"):
        env.record(previous=True)
    while not turn.done[0]:
        turn = env.step(choose.for_batch(turn))
    assert env.record(previous=True)[-1]["event"] == "end"
    assert not turn.truncated[0]
    alone, first = batch(game, 1, env.tables.record(0).seed, record=True)
    assert env.record() == alone.record()
    np.testing.assert_equal(turn.observation, first.observation)
    assert not env.step(choose.for_batch(turn)).done[0]


def test_max_cycles_marks_a_table_done_and_truncated_for_one_step(game):
    (env, turn), choose = batch(game, 1, max_cycles=3), Chooser()
    while not turn.done[0]:
        turn = env.step(choose.for_batch(turn))
    assert turn.truncated[0]
    turn = env.step(choose.for_batch(turn))
    assert (turn.done[0], turn.truncated[0]) == (False, False)


def test_writing_on_a_turn_cannot_misdirect_the_moves(game):
    (env, turn), (control, same) = batch(game, 3), batch(game, 3)
    actions = Chooser().for_batch(same)
    for column in turn[:4]:
        column[:] = 99
    np.testing.assert_equal(env.step(actions), control.step(actions))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"tables": 0}, "tables must be .* The nearest is 1"), ({"render_mode": "ansi"}, "one table")],
)
def test_a_bad_batch_is_refused(game, options, message):
    with pytest.raises(JohnvilleError, match=message):
        module_of(game).batch_env(**options)


@pytest.mark.filterwarnings("ignore::johnville.envs.core.illegal.IllegalActionWarning")
@pytest.mark.usefixtures("tiny_shares")
@pytest.mark.parametrize("observation", ["features", "history", "both"])
@pytest.mark.parametrize("options", [{}, {"players": 8, "max_cycles": 12}])
def test_one_pass_gives_what_the_stages_of_a_threaded_batch_give(game, observation, options):
    options = {**options, "observation": observation}
    (quick, turn), (staged, same) = (batch(game, 9, threads=x, **options) for x in (1, 2))
    choose, ended = Chooser(), 0
    for step in range(100):
        np.testing.assert_equal(turn, same)
        np.testing.assert_equal(turn.first, same.first)
        for part in ("table", "observation", "state"):
            np.testing.assert_equal(getattr(turn.last, part), getattr(same.last, part))
        actions = np.array(choose.for_batch(turn))
        if step % 30 == 7:
            actions[-1] = turn.action_mask[-1].argmin()
            quick = copy.deepcopy(quick)
        turn, same = quick.step(actions), staged.step(actions)
        ended += turn.done.sum()
    assert ended >= 5
    assert quick.record(8) == staged.record(8)


def test_writing_over_a_turn_changes_nothing(game):
    (env, turn), (untouched, same) = (batch(game, 9, on_illegal="raise") for _ in range(2))
    for _ in range(30):
        actions, illegal = turn.action_mask.argmax(axis=1), turn.action_mask.argmin(axis=1)
        for array in turn[:4]:
            array.fill(99)
        with pytest.raises(JohnvilleError, match="may not play"):
            env.step(illegal)
        turn, same = env.step(actions), untouched.step(actions)
        np.testing.assert_equal(turn, same)


@pytest.fixture
def tiny_shares(monkeypatch):
    for name in ("_LEAST_ROWS", "_LEAST_TABLES"):
        monkeypatch.setattr(f"johnville.envs.core.threads.{name}", 2)


@pytest.mark.usefixtures("tiny_shares")
@pytest.mark.filterwarnings("ignore::johnville.envs.core.illegal.IllegalActionWarning")
@pytest.mark.parametrize("threads", [2, 5])
def test_threads_change_nothing(game, threads):
    options = {"record": True, "max_cycles": 40}
    (one, turn), (many, _) = (batch(game, 13, threads=x, **options) for x in (1, threads))
    choose, ended = Chooser(), 0
    for step in range(80):
        actions = np.array(choose.for_batch(turn))
        if step == 7:
            actions[-1] = turn.action_mask[-1].argmin()
            many = copy.deepcopy(many)
        turn = one.step(actions)
        np.testing.assert_equal(many.step(actions), turn)
        ended += turn.done.sum()
    assert ended >= 13
    assert many.record(12, previous=True) == one.record(12, previous=True)


@pytest.mark.usefixtures("tiny_shares")
def test_an_illegal_move_in_one_threads_share_stops_them_all(game):
    env, turn = batch(game, 8, threads=2, on_illegal="raise")
    before, actions = env.state(), turn.action_mask.argmax(axis=1)
    actions[-1] = turn.action_mask[-1].argmin()
    with pytest.raises(JohnvilleError, match="may not play"):
        env.step(actions)
    np.testing.assert_equal(env.state(), before)
