"""J5 to J9: when a test for control comes, who wins it, and sleep."""

import pytest

from support.john.table import Table, baker_in_control, kinds, only


@pytest.mark.parametrize(
    ("obsession", "step", "die", "phase"),
    [
        pytest.param("race", 0, 2, "bidding", id="a failure"),
        pytest.param("pie", 0, 3, "bidding", id="its own obsession"),
        pytest.param("race", 0, 3, "acting", id="a plain success"),
        pytest.param("race", 1, 6, "acting", id="a rival's obsession"),
    ],
)
def test_j5_a_test_follows_a_failure_or_the_active_voices_own_obsession(
    obsession, step, die, phase
):
    table = baker_in_control()
    table.attempt(obsession, step, die=die)
    assert table.view.phase == phase


def test_j5_a_success_can_hurt_and_that_brings_a_test():
    table = baker_in_control()
    assert kinds(table.rule("race", hurt=True)) == ["fulfilled", "hurt"]
    assert (table.view.phase, table.points) == ("bidding", [0, 2, 0])


def test_j5_several_causes_bring_one_test():
    table = baker_in_control(pacing={"wound_percent": [100] * 3})
    assert "hurt" in kinds(table.attempt("moon", die=1))
    assert kinds(table.bid(0, 1, 0)) == ["control"]
    assert table.view.phase == "acting"


def test_j5_rulings_do_not_outlast_their_deed():
    table = baker_in_control()
    table.rule("pie", failed=True, hurt=True)
    table.bid(1, 0, 0)
    assert kinds(table.move_on()) == ["move_on", "scene"]
    assert (table.view.phase, table.points) == ("acting", [1, 0, 0])


@pytest.mark.parametrize(
    ("willpower", "rulings", "reason"),
    [
        (0, {"fatal": True, "time_called": True}, "death"),
        (0, {"time_called": True}, "spent"),
        (1, {"time_called": True}, "time"),
    ],
)
def test_j5_the_order_is_score_then_death_then_no_willpower_then_time(willpower, rulings, reason):
    table = baker_in_control()
    table.set_willpower(0, willpower, 0)
    events = table.rule("pie", failed=True, knocked_out=True, dull=True, **rulings)
    assert kinds(events) == ["fulfilled", "end"]
    assert (events[-1]["reason"], events[-1]["points"]) == (reason, [1, 0, 0])


def test_j6_every_voice_may_bid_from_nothing_to_all_it_has():
    table = Table()
    assert table.choices(0) == [f"bid_{amount}" for amount in range(11)]
    assert table.choices(2) == [f"bid_{amount}" for amount in range(8)]


def test_j6_all_bids_are_revealed_and_only_the_highest_pays():
    table = Table()
    table.bid(2, 5, 4)
    control = only("control", table.view.events)
    assert (control["bids"], control["winner"]) == ([2, 5, 4], 1)
    assert (table.view.active, table.willpower) == (1, [10, 5, 7])


def test_j6_the_active_voice_may_win_again():
    table = baker_in_control()
    table.attempt("moon", die=1)
    table.bid(2, 1, 1)
    assert (table.view.active, table.willpower) == (0, [7, 10, 7])


@pytest.mark.parametrize(
    ("bids", "dice", "winner"),
    [
        ((3, 1, 3), [5, 2], 0),
        ((3, 1, 3), [2, 5], 2),
        ((3, 1, 3), [4, 4, 6, 6, 1, 2], 2),
        ((3, 3, 3), [2, 5, 5, 3, 1], 1),
        ((0, 0, 0), [1, 2, 3], 2),
    ],
)
def test_j7_those_tied_roll_off_again_while_tied(bids, dice, winner):
    table, expected = Table(), [10, 10, 7]
    table.bid(*bids, dice=dice)
    expected[winner] -= bids[winner]
    assert (table.view.active, table.willpower) == (winner, expected)


@pytest.mark.parametrize(
    ("nobody_bids", "bids", "dice", "winner"),
    [
        ("roll_off", (0, 0, 0), [1, 6, 1], 1),
        ("stay", (0, 0, 0), [], 0),
        ("stay", (1, 1, 0), [1, 6], 1),
    ],
)
def test_j7_stay_keeps_the_active_voice_only_when_nobody_bids(nobody_bids, bids, dice, winner):
    table = baker_in_control(nobody_bids=nobody_bids)
    table.attempt("moon", die=1)
    table.bid(*bids, dice=dice)
    assert table.view.active == winner


def test_j7_stay_still_rolls_off_for_a_sleeper():
    table = baker_in_control(nobody_bids="stay", pacing={"dull_percent": 100})
    table.move_on(dice=[6])
    table.bid(0, 0, 0, dice=[1, 1, 2])
    assert table.view.active == 2


def test_j8_play_starts_with_a_test_before_the_scene():
    table = Table()
    assert kinds(table.view.events) == ["wake"]
    assert (table.view.active, table.view.place, table.view.leads) == (None, None, [])
    assert kinds(table.bid(1, 0, 0)) == ["control", "scene"]


def test_j8_a_knock_out_clears_the_active_voice_and_gains_no_willpower():
    table = baker_in_control()
    assert kinds(table.rule(knocked_out=True, dull=True)) == ["knocked_out", "wake"]
    assert (table.view.phase, table.view.active) == ("bidding", None)
    assert table.willpower == [9, 10, 7]


@pytest.mark.parametrize("die", [4, 5, 6])
def test_j9_on_four_or_more_john_naps_and_every_voice_gains_a_point(die):
    table = baker_in_control(pacing={"dull_percent": 100})
    assert kinds(table.move_on(dice=[die])) == ["move_on", "lull", "wake"]
    assert table.willpower == [10, 11, 8]
    assert (table.view.active, table.view.leads) == (None, [])
    assert kinds(table.bid(0, 11, 0)) == ["control", "scene"]


@pytest.mark.parametrize("die", [1, 2, 3])
def test_j9_on_less_he_stays_awake_with_the_same_voice(die):
    table = baker_in_control(pacing={"dull_percent": 100})
    assert kinds(table.move_on(dice=[die])) == ["move_on", "lull", "scene"]
    assert (table.view.phase, table.view.active, table.willpower) == ("acting", 0, [9, 10, 7])


def test_j9_staying_awake_does_not_cancel_a_test_that_is_due():
    table = baker_in_control()
    assert kinds(table.rule(dull=True, failed=True, dice=[3])) == ["lull"]
    assert (table.view.phase, table.view.active) == ("bidding", 0)
