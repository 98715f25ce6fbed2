"""Internville under a human Boss."""

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.table import commands as do

from support.table.rooms import HOST, Evening


def at_work(way="phones", **house_rules):
    """Ann's Passion is Kites and her Talent is Opera. She is first in an encounter."""
    evening = Evening("internville", way, initiative="cycle", **house_rules)
    evening.answer_all("Moths", "Kites")
    evening.answer_all("Naps", "Opera")
    evening.rule(do.Encounter)
    return evening


def job(evening, die, training="Yodelling", **ruling):
    evening.load_dice(die)
    evening.rule(do.Job, training=training, **ruling)
    return evening.events("job")[-1:]


def ann(evening):
    return evening.play.view(None).interns[0]


def test_a_written_secret_shows_only_its_letter_until_it_applies():
    evening = at_work()
    owner, keeper = evening.room.seats
    assert "Opera" in str(evening.view_of(keeper))
    assert "Opera" not in str(evening.view_of(owner))
    assert ("Talent", "O…") in evening.play.board()["cards"][0]["facts"]
    [rolled] = job(evening, 6, talent=True, penalty=1)
    assert (rolled["total"], rolled["outcome"]) == (7, "success")
    assert ("Talent", "Opera") in evening.play.board()["cards"][0]["facts"]


def test_a_new_training_is_learnt_and_counts_whatever_its_spelling():
    evening = at_work()
    job(evening, 1)
    evening.rule(do.NoRoll, hangs_back=True)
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
    evening.rule(do.NoRoll)
    job(evening, 6)
    assert (ann(evening).weaknesses, len(evening.events("job"))) == (["Yodelling"], 1)
    assert evening.console["sheet"]["seat"] == 0


def test_amending_a_job_keeps_its_die_and_takes_back_its_strike():
    evening = at_work("paper")
    evening.rule(do.Job, training="Baking")
    evening.rule(do.Die, face=3)
    assert ann(evening).strikes == 1
    with pytest.raises(JohnvilleError, match="nothing can be undone"):
        evening.rule(do.Undo)
    assert evening.console["amendable"]["job"]["training"] == "Baking"
    evening.rule(do.Job, training="Baking", talent=True, amend=True)
    [rolled] = evening.events("job")
    assert (rolled["die"], rolled["total"], ann(evening).strikes) == (3, 5, 0)


def test_undo_reopens_an_encounter():
    evening = at_work()
    evening.rule(do.CloseEncounter, result="lost")
    evening.rule(do.Undo)
    evening.rule(do.CloseEncounter, result="overcome")
    evening.rule(do.CallTime)
    assert evening.play.outcome()["title"] == "1 overcome"


def test_a_lone_intern_gets_its_secrets_from_the_boss_and_is_replaced_when_out():
    evening = Evening("internville", humans=1, replacements=1)
    for strikes_to_come in (3, 3):
        assert not evening.view_of(evening.room.seats[0])[1]["prompts"]
        evening.answer(0, "Kites")
        evening.answer(0, "Opera")
        for _ in range(strikes_to_come):
            evening.rule(do.LoneJob, seat=0)
            job(evening, 3)
    assert evening.events("end")[0]["reason"] == "all_out"
    assert [x["name"] for x in evening.events("sheet")] == ["Ann", "Ann no. 2"]


def test_matching_letters_bind_written_talents():
    evening = Evening("internville", same_letter=True)
    evening.answer_all("Moths", "Kites")
    with pytest.raises(JohnvilleError, match="must start with M"):
        evening.answer(0, "Naps")
    evening.answer(0, "mime")


def test_a_bots_secrets_come_from_the_list_and_it_declares_what_the_boss_marked():
    evening = Evening("internville", humans=1, bots=1)
    abilities = evening.play.setting.abilities
    for _ in ("Passion", "Talent"):
        evening.let_bots_move()
        with pytest.raises(JohnvilleError, match="pick one of the choices"):
            evening.answer(0, "Kites")
        evening.answer(0, 0)
    assert {x[key] for x in evening.events("sheet") for key in ("passion", "talent")} <= {
        *abilities
    }
    for marked in ("Healing", "Ballads"):
        evening.rule(do.Encounter, suits=[marked])
        evening.let_bots_move()
        evening.answer(0, 3)
        while not evening.console["declared"]:
            evening.rule(do.NoRoll, hangs_back=True)
            evening.let_bots_move()
        assert evening.console["declared"] == marked
        assert marked in evening.play.feed.lines[-1]["text"]
        evening.apply(HOST, do.CloseEncounter(turn=evening.play.turn, result="avoided"))


def test_when_the_sheets_are_full_a_new_training_is_refused_and_a_known_one_is_not():
    evening = at_work()
    for number in range(18):
        job(evening, 1, f"Hobby {number}")
    with pytest.raises(JohnvilleError, match="no room"):
        job(evening, 1, "One more")
    assert job(evening, 4, "Hobby 0")[0]["total"] == 5
