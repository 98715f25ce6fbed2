"""J10 to J14: scoring, the three endings, and what each reward makes of them."""

import pytest

from support.john.table import BAKER, PILOT, RACER, Table, baker_in_control, kinds, only

DEADLY = {"wound_percent": [100] * 3, "fatal_wounds": 1}


def test_j10_the_voice_that_bids_the_last_point_gets_one_deed():
    table = baker_in_control()
    table.set_willpower(0, 1, 0)
    table.attempt("moon", die=1)
    assert kinds(table.bid(0, 1, 0)) == ["control"]
    end = only("end", table.attempt("race", 1, die=3))
    assert (end["reason"], end["points"]) == ("spent", [0, 2, 0])
    assert all(table.terminations.values())


def test_j10_the_end_comes_before_the_test_for_a_failure():
    table = baker_in_control()
    table.set_willpower(1, 0, 0)
    assert kinds(table.attempt("moon", spend=1, die=1)) == ["roll", "step", "end"]


def test_j10_the_end_comes_before_the_nap_die():
    table = baker_in_control(pacing={"dull_percent": 100})
    table.set_willpower(0, 0, 0)
    assert kinds(table.move_on()) == ["move_on", "end"]


def test_j10_one_hoarded_point_keeps_play_going():
    table = baker_in_control()
    table.set_willpower(0, 0, 1)
    assert "end" not in kinds(table.move_on())


def test_j11_an_obsession_counts_for_its_holder_and_only_the_holder_is_told():
    table = baker_in_control()
    table.attempt("moon", 2, die=6)
    assert table.points == [0, 0, 3]
    told = ["fulfilled" in kinds(table.env.view(seat).events) for seat in (0, 1, 2, None)]
    assert told == [False, False, True, False]


def test_j1_j11_a_shared_obsession_counts_for_both_and_neither_learns_of_the_other():
    table = baker_in_control([BAKER, RACER, RACER])
    assert only("fulfilled", table.attempt("race", 1, die=6))["holders"] == [1, 2]
    assert table.points == [0, 2, 2]
    assert only("fulfilled", table.env.view(2).events)["holders"] == [2]


def test_j11_one_deed_may_fulfil_several_obsessions():
    table = baker_in_control()
    events = table.rule("song", "race", "moon")
    assert [(x["obsession"], x["holders"]) for x in events] == [
        ("song", []),
        ("race", [1]),
        ("moon", [2]),
    ]
    assert (table.points, table.view.phase) == ([0, 2, 3], "acting")


def test_j12_points_are_completions_times_level_and_sheets_are_revealed():
    table = baker_in_control()
    for obsession in ("race", "race", "moon"):
        table.rule(obsession)
    table.rule("pie", time_called=True)
    end = only("end", table.view.events)
    assert (end["points"], end["winners"]) == ([1, 4, 3], [1])
    assert end["obsessions"] == ["pie", "race", "moon"]
    assert end["skills"] == [each["skills"] for each in (BAKER, RACER, PILOT)]


def test_j12_a_tie_shares_the_win():
    table = baker_in_control([BAKER, RACER, RACER], beats=1)
    assert only("end", table.attempt("race", 1, die=6))["winners"] == [1, 2]
    assert table.earned == [0, 0.5, 0.5]


def test_j12_so_does_a_tie_at_zero():
    table = baker_in_control(beats=1)
    assert only("end", table.move_on())["winners"] == [0, 1, 2]
    assert table.earned == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    ("forfeits", "winners", "earned"), [(False, [1], [0, 1, 0]), (True, [], [0, 0, 0])]
)
def test_j13_death_ends_play_and_points_count_unless_forfeited(forfeits, winners, earned):
    table = baker_in_control(pacing=DEADLY, death_forfeits=forfeits)
    table.attempt("race", 1, die=6)
    end = only("end", table.attempt("moon", die=1))
    assert (end["reason"], end["points"], end["winners"]) == ("death", [0, 2, 0], winners)
    assert table.earned == earned


def test_j13_other_endings_forfeit_nothing():
    table = baker_in_control(death_forfeits=True, beats=1)
    assert only("end", table.attempt("pie", die=6))["winners"] == [0]


def test_j14_time_is_called_on_a_public_clock_and_is_a_termination():
    table = baker_in_control(beats=2)
    table.move_on()
    assert table.view.beats_left == 1
    assert only("end", table.move_on())["reason"] == "time"
    assert all(table.terminations.values())
    assert not any(table.truncations.values())


def test_j14_the_clock_grows_with_the_table():
    pacing = {"base_beats": 5, "beats_per_voice": 3}
    assert [Table(None, pacing, players=n).view.beats_left for n in (2, 8)] == [11, 29]


@pytest.mark.parametrize(
    ("reward", "midway", "at_the_end"),
    [
        ("win", [0, 0, 0], [0, 0, 1]),
        ("points", [0, 2, 0], [0, 2, 3]),
        ("margin", [0, 0, 0], [-3, -1, 1]),
    ],
)
def test_only_the_points_reward_is_paid_before_the_end(reward, midway, at_the_end):
    table = baker_in_control(reward=reward, beats=2)
    table.attempt("race", 1, die=6)
    assert table.earned == midway
    table.attempt("moon", 2, die=6)
    assert table.earned == at_the_end
