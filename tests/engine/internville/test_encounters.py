"""I11 to I14: turns, initiative, replacements and the end, and the rewards that we add."""

import pytest

from johnville.engine.dice import feed
from johnville.engine.internville import rules, state

from support.drill import Drill


def results(drill):
    return [event["result"] for event in drill.events("result")]


def test_jobs_go_leftwards_until_the_challenge_is_overcome():
    drill = Drill(3, talent="Axe")
    for die in 5, 4, 4, 6:
        drill.attempt("Axe", die)
    assert [job["seat"] for job in drill.events("job")] == [0, 1, 2, 0]
    assert results(drill) == ["overcome"]


def test_avoiding_is_a_job_too():
    drill = Drill(talent="Bluff")
    drill.attempt("Bluff", 4)
    assert results(drill) == []
    drill.attempt("Bluff", 5)
    assert results(drill) == ["avoided"]


def test_a_full_round_of_hanging_back_loses_the_encounter():
    drill = Drill(2)
    drill.play("hang_back")
    drill.attempt("Axe", 5)
    drill.play("hang_back")
    assert results(drill) == []
    drill.play("hang_back")
    assert results(drill) == ["lost"]


def test_too_many_failures_lose_the_encounter():
    drill = Drill()
    drill.play("hang_back")
    drill.attempt("Axe", 1)
    assert len(results(drill)) == 1
    drill.attempt("Axe", 4)
    assert results(drill) == ["lost", "lost"]


def test_hanging_back_uses_the_encounter_up_as_a_failure_does():
    drill = Drill(2)
    before = drill.env.view(None).encounter.failures_left
    drill.play("hang_back")
    assert drill.env.view(None).encounter.failures_left == before - 1


def test_the_turn_of_an_intern_who_is_out_counts_as_a_failure():
    drill = Drill(4)
    drill.game.public.standing = 0b1001
    before = drill.env.view(None).encounter.failures_left
    drill.attempt("Axe", 4)
    assert drill.asked() == [3]
    assert drill.env.view(None).encounter.failures_left == before - 3
    drill.attempt("Axe", 4)
    assert drill.env.view(None).encounter.failures_left == before - 4


def test_only_the_first_job_can_meet_the_surprise():
    drill = Drill(2)
    drill.game.setup.surprise_percent = 50
    feed(drill.game.core.narrator, [0, 0])
    drill.attempt("Axe", 6)
    drill.attempt("Axe", 6)
    assert [job["penalty"] for job in drill.events("job")] == [1, 0]


@pytest.mark.parametrize(("before", "ended"), [([], ["overcome"]), (["hang_back"], [])])
def test_a_success_counts_extra_only_on_the_very_first_turn(before, ended):
    drill = Drill(2, talent="Axe")
    drill.game.setup.opening_worth = 2
    for name in before:
        drill.play(name)
    drill.attempt("Axe", 6)
    assert results(drill) == ended


def test_the_most_eager_goes_first():
    drill = Drill(3, initiative="bid")
    assert drill.legal() == [f"eagerness_{bid}" for bid in range(4)]
    drill.play("eagerness_1", "eagerness_0", "eagerness_3")
    assert drill.last("initiative") == {"event": "initiative", "bids": [1, 0, 3], "first": 2}
    assert drill.asked() == [2]


def test_the_tied_roll_off_until_one_is_highest():
    drill = Drill(3, initiative="bid")
    drill.play("eagerness_2", "eagerness_1", "eagerness_2", dice=[4, 4, 2, 5])
    assert drill.asked() == [2]


def test_the_first_turn_cycles():
    drill = Drill(2)
    for _ in range(4):
        drill.play("hang_back")
    assert [event["first"] for event in drill.events("initiative")] == [0, 1, 0]


def knock_out_seat_0(drill):
    """Then the others hang back, which closes the first encounter."""
    while not drill.events("result"):
        drill.attempt("Bow", 3) if drill.asked() == [0] else drill.play("hang_back")


def test_an_intern_who_is_out_neither_bids_nor_acts_but_stays_seated():
    drill = Drill(3, initiative="bid")
    drill.game.setup.adventure[1].stands = 9
    drill.play("eagerness_1", "eagerness_0", "eagerness_0")
    knock_out_seat_0(drill)
    drill.play("eagerness_0", "eagerness_1")
    assert drill.last("initiative")["bids"] == [None, 0, 1]
    drill.play("hang_back")
    assert drill.asked() == [1]
    assert drill.env.agents == ["intern_0", "intern_1", "intern_2"]


def test_a_replacement_enters_blank_at_the_next_encounter_with_new_secrets():
    drill = Drill(3, replacements=1, sheets="chosen")
    drill.attempt("Axe", 1)
    knock_out_seat_0(drill)
    assert drill.asked() == [1]
    drill.play("passion_3")
    assert drill.asked() == [2]
    drill.play("talent_4")
    sheet, intern = drill.last("sheet"), drill.intern()
    assert (sheet["seat"], sheet["passion"], sheet["talent"]) == (0, "Bow", "Bribe")
    assert (intern.standing, intern.strikes, intern.training) == (True, 0, {})
    assert len({event["name"] for event in drill.events("sheet")}) == 4
    assert drill.last("encounter")["number"] == 1


def test_play_ends_when_all_are_out():
    drill = Drill()
    drill.strike_out()
    assert drill.last("end")["reason"] == "all_out"
    assert drill.env.agents == []


def test_play_goes_on_while_a_replacement_waits():
    drill = Drill(replacements=1)
    drill.strike_out()
    assert results(drill) == ["lost"]
    assert drill.intern().standing


def test_play_ends_after_the_last_encounter():
    drill = Drill()
    for _ in range(3):
        drill.play("hang_back")
    assert drill.last("end")["reason"] == "finished"


def test_the_boss_may_call_the_end():
    drill = Drill()
    rules.end(drill.env.tables.games[0], state.CALLED)
    assert drill.env.view(None).phase == "over"


def test_the_team_earns_weights_and_half_for_avoiding():
    drill = Drill(talent="Bluff", passion="Axe")
    drill.attempt("Bluff", 6)
    assert drill.earned == [0.125]
    drill.play("hang_back")
    drill.attempt("Axe", 6, "roll_up")
    assert drill.earned == [0.625]


@pytest.mark.parametrize(("reward", "earned"), [("team", [0.5, 0.5]), ("glory", [0.25, 0.75])])
def test_a_seat_that_is_out_shares_the_teams_reward_but_not_the_glory(reward, earned):
    drill = Drill(2, talent="Axe", reward=reward)
    for _ in range(2):
        drill.attempt("Bow", 3)
        drill.attempt("Bow", 5)
    knock_out_seat_0(drill)
    drill.play("hang_back")
    drill.attempt("Axe", 6)
    assert drill.earned == earned


def test_glory_for_standing_goes_only_to_a_first_intern():
    drill = Drill(replacements=1, reward="glory")
    drill.strike_out()
    drill.play("hang_back")
    drill.play("hang_back")
    assert drill.earned == [0]
