"""I3 and I5 to I10, and the modes of I14: a Job's roll, outcome and setback."""

from collections import Counter
from itertools import product

import pytest

from johnville.engine.dice import feed_dice
from johnville.engine.internville import jobs, state

from support.drill import Drill

OUTCOMES = {
    state.SUCCESS: "success",
    state.FAIL: "fail",
    state.LEARN: "learn",
    state.EXTRA_HARD: "extra_hard",
}


def by_the_book(total, extra_hard_up_to):
    bands = {"learn": range(-9, 3), "extra_hard": range(3, extra_hard_up_to + 1)}
    bands["success"] = range(7, 99)
    return next((name for name, band in bands.items() if total in band), "fail")


@pytest.mark.parametrize("extra_hard_up_to", [3, 4, 5, 6])
def test_the_odds_of_every_mix_match_a_listing_of_the_faces(extra_hard_up_to):
    drill = Drill(extra_hard_up_to=extra_hard_up_to)
    games, game = drill.env.tables.games, drill.game
    game.core.log.recording = False
    intern = game.public.interns[0]
    passions = [None, "keep", "up", "down"]
    for ticks, talent, passion, penalty in product(range(6), (False, True), passions, range(5)):
        shift = ticks + 2 * talent - penalty + {"up": 1, "down": -1}.get(passion, 0)
        expected = Counter(by_the_book(face + shift, extra_hard_up_to) for face in range(1, 7))
        rolled = Counter()
        for face in range(1, 7):
            intern.ticks[0], intern.strikes = ticks, 0
            feed_dice(game.core.dice, [face])
            jobs.roll_job(games[0], 0, passion is not None, talent, penalty)
            if passion:
                game.core.now.choice[0] = passions.index(passion) - 1
                jobs.adjust_roll(games[0])
            rolled[OUTCOMES[game.public.job.outcome]] += 1
        assert rolled == expected, (ticks, talent, passion, penalty)


def test_ticks_talent_and_penalty_make_one_total():
    drill = Drill(talent="Arson")
    drill.attempt("Arson", 2)
    drill.attempt("Arson", 6)
    assert [(job["penalty"], job["total"]) for job in drill.events("job")] == [(2, 2), (2, 7)]


def test_the_passion_adjusts_after_the_die_is_seen():
    drill = Drill(passion="Axe")
    drill.attempt("Axe", 3)
    assert drill.env.view(0).roll.die == 3
    assert drill.legal() == ["keep_roll", "roll_up", "roll_down"]
    drill.play("roll_down")
    job = drill.last("job")
    assert (job["adjust"], job["total"], job["outcome"]) == (-1, 2, "learn")


def test_a_low_total_creates_a_training_and_then_adds_to_it():
    drill = Drill()
    drill.attempt("Axe", 2)
    assert drill.intern().training == {"Axe": 1}
    drill.attempt("Axe", 1)
    assert drill.intern().training == {"Axe": 2}


@pytest.mark.parametrize("die", [4, 5, 6])
def test_a_middling_total_just_fails(die):
    drill = Drill()
    before = drill.intern()
    drill.attempt("Bow", die)
    assert drill.last("job")["outcome"] == "fail"
    assert drill.intern() == before


def test_an_extra_hard_failure_erases_a_tick_and_then_the_training():
    drill = Drill()
    drill.attempt("Axe", 1)
    drill.attempt("Axe", 2)
    assert drill.legal() == ["erase_tick", "take_strike"]
    drill.play("erase_tick")
    assert drill.intern().training == {"Axe": 0}
    drill.attempt("Axe", 3)
    assert drill.legal() == ["take_weakness", "take_strike"]
    drill.play("take_weakness")
    intern = drill.intern()
    assert (intern.training, intern.weaknesses, intern.strikes) == ({}, ["Axe"], 0)


def test_a_strike_can_be_taken_to_keep_the_tick():
    drill = Drill()
    drill.attempt("Axe", 1)
    drill.attempt("Axe", 2, "take_strike")
    assert (drill.intern().training, drill.intern().strikes) == ({"Axe": 1}, 1)


def test_with_no_training_to_erase_it_is_a_strike():
    drill = Drill()
    drill.attempt("Axe", 3)
    assert drill.last("setback")["choice"] == "strike"


def test_the_choice_option_lets_the_untrained_take_a_weakness():
    drill = Drill(untrained_setback="choice")
    drill.attempt("Axe", 3)
    assert drill.legal() == ["take_weakness", "take_strike"]


def test_the_third_strike_is_forced_and_puts_the_intern_out():
    drill = Drill(untrained_setback="choice")
    drill.attempt("Axe", 1)
    drill.attempt("Bow", 3, "take_strike")
    drill.attempt("Bow", 3, "take_strike")
    drill.attempt("Axe", 2)
    assert drill.last("setback")["choice"] == "strike"
    assert drill.events("out") == [{"event": "out", "seat": 0}]


def test_a_weakness_cannot_be_attempted_and_hanging_back_always_can():
    drill = Drill(mode="growth")
    drill.attempt("Axe", 3)
    drill.attempt("Bluff", 3)
    assert drill.legal() == ["hang_back", "job_1", "job_2", "job_3"]
    for ability, die in ("Bow", 3), ("Bribe", 3), ("Arson", 5):
        drill.attempt(ability, die)
    assert drill.legal() == ["hang_back"]


def test_the_dangerous_mode_has_only_strikes():
    drill = Drill(mode="dangerous", untrained_setback="choice")
    drill.attempt("Axe", 1)
    drill.attempt("Axe", 2)
    drill.attempt("Bow", 3)
    assert (drill.intern().training, drill.intern().strikes) == ({"Axe": 1}, 2)


def test_the_growth_mode_has_no_strikes():
    drill = Drill(mode="growth")
    for die in 1, 2, 3:
        drill.attempt("Axe", die)
    assert [event["choice"] for event in drill.events("setback")] == ["tick", "weakness"]
