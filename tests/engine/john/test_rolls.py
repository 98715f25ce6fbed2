"""J3 and J4: rolling, and spending Willpower on a roll."""

import pytest

from johnville.envs.core.illegal import IllegalActionError

from support.john.table import baker_in_control, kinds, only


@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize(("obsession", "target"), [("race", 3), ("moon", 6)])
def test_j3_a_skill_needs_three_and_no_skill_needs_six(obsession, target, die):
    roll = only("roll", baker_in_control().attempt(obsession, die=die))
    assert (roll["die"], roll["success"]) == (die, die >= target)


def test_j3_other_deeds_just_happen():
    table = baker_in_control()
    assert kinds(table.move_on()) == ["move_on", "scene"]
    assert (table.view.phase, table.view.active) == ("acting", 0)


@pytest.mark.parametrize(
    ("obsession", "spend", "die", "success"),
    [
        ("moon", 2, 3, False),
        ("moon", 2, 4, True),
        ("moon", 4, 1, False),
        ("moon", 5, 1, True),
        ("race", 1, 1, False),
        ("race", 2, 1, True),
        ("race", 9, 6, True),
    ],
)
def test_j4_each_point_adds_one_and_is_gone_whatever_the_die_shows(obsession, spend, die, success):
    table = baker_in_control()
    roll = only("roll", table.attempt(obsession, spend=spend, die=die))
    assert (roll["spend"], roll["success"]) == (spend, success)
    assert table.willpower == [9 - spend, 10, 7]


def test_j4_only_the_active_voice_spends_and_no_more_than_it_has():
    table = baker_in_control()
    assert kinds(table.follow("moon")) == ["follow"]
    assert table.choices(0) == [f"spend_{amount}" for amount in range(10)]
    assert table.choices(1) == table.choices(2) == ["wait"]
    with pytest.raises(IllegalActionError, match="spend_9"):
        table.answer({0: "spend_10"})


def test_j4_others_see_the_spend_the_die_and_the_result_but_not_the_cover():
    table = baker_in_control()
    table.attempt("race", spend=1, die=5)
    own, rival, spectator = (only("roll", table.env.view(seat).events) for seat in (0, 1, None))
    assert own.pop("skilled") is True
    assert own == rival == spectator
    assert (rival["spend"], rival["die"], rival["success"]) == (1, 5, True)
