"""Without `record=True`, views and records hold the very events that they hold with it."""

import copy

import gymnasium
import pytest

from johnville.agents.beliefs import beliefs_of
from johnville.engine.errors import JohnvilleError
from johnville.engine.events import MOST_MOVES

from support.games import each_variant
from support.play import Chooser, aec, batch, ignore_illegal, parallel, passive


def assert_alike(plain, recorded):
    assert plain.record() == recorded.record()
    for seat in 0, None:
        assert plain.view(seat).events == recorded.view(seat).events


@each_variant
@pytest.mark.parametrize("steps_between_looks", [1, 23])
def test_aec(game, variant, steps_between_looks):
    (plain, recorded), choose = (aec(game, record=x, **variant) for x in (False, True)), Chooser()
    for step, _ in enumerate(recorded.agent_iter(150)):
        action = choose.for_aec(recorded)
        plain.step(action)
        recorded.step(action)
        if step % steps_between_looks == 0:
            assert_alike(plain, recorded)
    assert plain.view(0).events


@ignore_illegal
@pytest.mark.parametrize("max_cycles", [None, 1, 9])
def test_parallel_through_resets_given_sheets_copies_and_illegal_moves(game, max_cycles):
    (plain, _), (recorded, _) = (
        parallel(game, record=x, max_cycles=max_cycles) for x in (False, True)
    )
    dealt = parallel(game, 9, sheets="dealt")[0].record()
    sheets = [event for event in dealt if event["event"] == "sheet"]
    assert len(sheets) == 4
    for seed, options in (0, None), (0, None), (None, {"sheets": sheets}), (None, None):
        seen, choose = recorded.reset(seed, options)[0], Chooser(len(recorded.record()))
        plain.reset(seed, options)
        assert_alike(plain, recorded)
        while recorded.agents:
            actions = choose.for_parallel(seen) | {recorded.agents[1]: 3}
            seen = recorded.step(actions)[0]
            plain.step(actions)
        assert_alike(copy.deepcopy(plain), recorded)
        assert_alike(plain, recorded)


def make_forced_moves(env):
    while not env.terminations[env.agent_selection]:
        mask = env.last()[0]["action_mask"]
        if mask.sum() > 1:
            return
        env.step(passive(mask))


def test_a_batch_through_several_games(game):
    (plain, turn), choose, games = batch(game, 3), Chooser(), 0
    seeds = plain.tables.cores["seed"]
    lone = [aec(game, int(seed), record=True) for seed in seeds]
    for step in range(400):
        actions = choose.for_batch(turn)
        for table, action in zip(turn.table, actions, strict=True):
            make_forced_moves(lone[table])
            lone[table].step(action)
        turn = plain.step(actions)
        for table, steps_between_looks in enumerate([1, 7, 61]):
            if turn.done[table]:
                lone[table].reset(int(seeds[table]))
                games += 1
            make_forced_moves(lone[table])
            if step % steps_between_looks == 0:
                assert plain.record(table) == lone[table].record()
                assert plain.view(table, 1).events == lone[table].view(1).events
    assert games > 6
    with pytest.raises(JohnvilleError, match="record=True"):
        plain.record(0, previous=True)


@each_variant
def test_one_seat(game, variant):
    seat = variant.get("players", 4) // 2
    plain, recorded = (
        gymnasium.make(f"johnville/{game}-v0", seat=seat, record=x, **variant)
        for x in (False, True)
    )
    for env in plain, recorded:
        env.reset(seed=0)
        choose = Chooser()
        while not any(env.step(choose(env.action_masks()))[2:4]):
            pass
    assert_alike(plain, recorded)


def test_beliefs_need_no_recording(game):
    (env, seen), choose = parallel(game), Chooser()
    for _ in range(12):
        seen = env.step(choose.for_parallel(seen))[0]
    assert beliefs_of(env.view(0))


def test_a_game_with_more_moves_than_its_state_holds():
    (plain, seen), (recorded, _) = (
        parallel("john", players=8, beats=600, record=x) for x in (False, True)
    )
    for _ in range(2):
        choose = Chooser(lean=0.02)
        while recorded.agents:
            actions = choose.for_parallel(seen)
            seen = recorded.step(actions)[0]
            plain.step(actions)
        assert sum(event["event"] == "control" for event in recorded.record()) * 8 > MOST_MOVES
        assert_alike(plain, recorded)
        seen = recorded.reset()[0]
        plain.reset()
