"""Internville under a human Boss."""

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.internville.hosted.moves import (
    CloseEncounter,
    Encounter,
    Job,
    LoneJob,
    NoRoll,
)
from johnville.engine.moves import CallTime, Die

from support.table.rooms import Evening


def at_work(way="phones", **house_rules):
    """Ann's Passion is Kites and her Talent is Opera. She is first in an encounter."""
    evening = Evening("internville", way, initiative="cycle", **house_rules)
    evening.answer_all("Moths", "Kites")
    evening.answer_all("Naps", "Opera")
    evening.rule(Encounter)
    return evening


def job(evening, die, training="Yodelling", **ruling):
    evening.load_dice(die)
    evening.rule(Job, training=training, **ruling)
    return evening.events("job")[-1:]


def ann(evening):
    return evening.game.view(None).interns[0]


def test_a_written_secret_shows_only_its_letter_until_it_applies():
    evening = at_work()
    owner, keeper = evening.room.seats
    assert "Opera" in str(evening.view_of(keeper))
    assert "Opera" not in str(evening.view_of(owner))
    assert ("Talent", "O…") in evening.play.presenter.board()["cards"][0]["facts"]
    [rolled] = job(evening, 6, talent=True, penalty=1)
    assert (rolled["total"], rolled["outcome"]) == (7, "success")
    assert ("Talent", "Opera") in evening.play.presenter.board()["cards"][0]["facts"]


def test_a_new_training_is_learnt_and_counts_whatever_its_spelling():
    evening = at_work()
    job(evening, 1)
    evening.rule(NoRoll, hangs_back=True)
    assert job(evening, 4, " yodelling ")[0]["total"] == 5
    assert ann(evening).training == {"Yodelling": 1}


def test_the_passion_moves_the_roll_after_it_is_seen():
    evening = at_work()
    job(evening, 6, passion=True)
    assert [x["tags"][0]["text"] for x in evening.play.prompt(0)["choices"]][:2] == [
        "fails",
        "succeeds",
    ]
    evening.answer(0, 1)
    assert evening.events("job")[0]["outcome"] == "success"


def test_a_weakness_is_not_rolled_and_the_intern_chooses_again():
    evening = at_work(mode="growth")
    job(evening, 3)
    evening.rule(NoRoll)
    job(evening, 6)
    assert (ann(evening).weaknesses, len(evening.events("job"))) == (["Yodelling"], 1)
    assert evening.game.active == 0


def test_amending_a_job_keeps_its_die_and_takes_back_its_strike():
    evening = at_work("paper", untrained_setback="strike")
    evening.rule(Job, training="Baking")
    evening.rule(Die, face=3)
    assert ann(evening).strikes == 1
    with pytest.raises(JohnvilleError, match="nothing can be undone"):
        evening.undo()
    assert evening.control("Change last ruling")["command"]["move"]["training"] == "Baking"
    evening.amend(Job, training="Baking", talent=True)
    [rolled] = evening.events("job")
    assert (rolled["die"], rolled["total"], ann(evening).strikes) == (3, 5, 0)


def test_undo_reopens_an_encounter():
    evening = at_work()
    evening.rule(CloseEncounter, result="lost")
    evening.undo()
    evening.rule(CloseEncounter, result="overcome")
    evening.rule(CallTime)
    assert evening.play.presenter.outcome()["title"] == "1 overcome"


def test_a_lone_intern_gets_its_secrets_from_the_boss_and_is_replaced_when_out():
    evening = Evening("internville", humans=1, replacements=1, untrained_setback="strike")
    for strikes_to_come in (3, 3):
        assert not evening.view_of(evening.room.seats[0])[1]["prompts"]
        evening.answer(0, "Kites")
        evening.answer(0, "Opera")
        for _ in range(strikes_to_come):
            evening.rule(LoneJob, seat=0)
            job(evening, 3)
    assert evening.events("end")[0]["reason"] == "all_out"
    arrivals = [x.partition(" signs on")[0] for x in evening.play.story(None) if "signs on" in x]
    assert arrivals == ["Ann", "Ann no. 2"]


def test_matching_letters_bind_written_talents():
    evening = Evening("internville", same_letter=True)
    evening.answer_all("Moths", "Kites")
    with pytest.raises(JohnvilleError, match="must start with M"):
        evening.answer(0, "Naps")
    evening.answer(0, "mime")


def test_a_bot_keeps_a_matching_letter_that_the_setting_lacks():
    evening = Evening("internville", humans=2, bots=1, same_letter=True)
    evening.let_bots_move()
    evening.answer_all("Cheese", "Cheese")
    assert (evening.game.letter_for(2), evening.game.offered(2)) == ("C", [])
    evening.let_bots_move()
    for seat in (0, 1):
        evening.answer(seat, evening.game.letter_for(seat) + "at")
    sheets = evening.events("sheet")
    assert [x["talent"][0] for x in sheets] == [x["passion"][0] for x in sheets]


def test_a_revealed_secret_is_marked_on_later_jobs():
    evening = at_work()
    job(evening, 5, "Singing", talent=True)
    evening.rule(NoRoll)
    assert [evening.game.job_for(x).talent for x in ("singing", "OPERA", "Darts")] == [1, 1, 0]


def test_a_sheet_holds_any_number_of_trainings():
    evening = at_work()
    for number in range(80):
        job(evening, 1, f"Hobby {number}")
    assert len(ann(evening).training) == 40
    assert job(evening, 4, "Hobby 0")[0]["total"] == 5
