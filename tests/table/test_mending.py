"""What a GM or Boss can put right, and what the table sees of it."""

import json
from contextlib import suppress

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.hosted.mending import DivergedError
from johnville.engine.internville.hosted.moves import (
    CloseEncounter,
    Encounter,
    Job,
    LoneJob,
    NoRoll,
)
from johnville.engine.john.hosted.moves import CloseDeed, Roll
from johnville.engine.moves import Answer, CallTime, Die, Scene
from johnville.engine.steps import finished
from johnville.table import views
from johnville.table.game.corrections import PAGE
from johnville.table.rooms import commands as do

from support.table.rooms import HOST, Evening, any_ruling, sheet

SHEETS = sheet("Spons", 2), sheet("Arson", 3, ("Driving", "Darts", "Dozing"))


def john(way="paper"):
    evening = Evening("john", way, sheets=SHEETS)
    evening.answer_all(2, 1)
    evening.rule(Scene)
    return evening


def internville(way="paper", **house_rules):
    """Ann's Passion is Kits and her Talent is Opera. She is first in an encounter."""
    evening = Evening("internville", way, initiative="cycle", **house_rules)
    evening.answer_all("Moths", "Kits")
    evening.answer_all("Naps", "Opera")
    evening.rule(Encounter)
    return evening


def job(evening, face, training, **ruling):
    evening.rule(Job, training=training, **ruling)
    evening.rule(Die, face=face)


def intern(evening, seat=0):
    return evening.game.view(None).interns[seat]


def labels(evening):
    return [row["label"] for row in evening.entered()]


def test_the_list_reads_as_what_was_entered():
    evening = john()
    evening.rule(Roll, skilled=True)
    evening.answer(0, 1)
    evening.rule(Die, face=4)
    evening.rule(CloseDeed, dull=True, fulfilled=[1])
    evening.rule(Die, face=2)
    assert labels(evening) == [
        "The nap die: 2",
        "What came of Ann's deed: Dull stretch",
        "Ann's die: 4",
        "Ann's spend: 1",
        "A roll for Ann",
        "Scene",
        "Bo's bid: 1",
        "Ann's bid: 2",
    ]
    assert evening.entered()[1]["secret"] == "fulfilled for Bo"
    evening.mend("The nap die: 2", face=5)
    assert [evening.sheet(seat).willpower for seat in (0, 1)] == [8, 8]
    assert evening.play.story(None)[-1] == "A die is corrected."


def test_the_list_holds_no_sealed_bid_and_nothing_that_others_entered():
    evening = Evening("john", "paper", bots=1)
    evening.let_bots_move()
    evening.answer(0, 9 if evening.sheet(0).willpower > 8 else 7)
    assert labels(evening) == []
    bots_bid, anns_bid = (entry.number for entry in evening.game.log[1:])
    for number, seat, refusal in [(bots_bid, 2, "only what you"), (anns_bid, 0, "still sealed")]:
        with pytest.raises(JohnvilleError, match=refusal):
            finished(evening.play.lost_by(number, Answer(seat=seat, choice=0)))
    evening.answer(1, 0)
    assert [label[:8] for label in labels(evening)] == ["Bo's bid", "Ann's bi"]
    assert labels(john("phones")) == ["Scene"]


def test_a_long_list_comes_in_pages_and_no_update_carries_it():
    evening, sizes = john(), []
    for _ in range(2 * PAGE):
        evening.rule(CloseDeed)
        sizes.append(len(json.dumps(views.private_view(evening.room, evening.room.host))))
    assert sizes[-1] - sizes[0] < 10
    before, numbers = None, []
    while not numbers or before:
        page = evening.corrections.entries(before)
        rows = [row for section in page["sections"] for row in section["controls"]]
        assert len(rows) <= PAGE
        numbers, before = numbers + [row["command"]["entry"] for row in rows], page["before"]
    assert numbers == [entry.number for entry in evening.game.log[:0:-1]]


def test_a_bid_that_changes_the_winner_resumes_with_the_other_bids_standing():
    evening = john()
    evening.rule(CloseDeed, fulfilled=[1])
    evening.change_sheet(0, "Willpower", change=5)
    before, bid = evening.all_views(), evening.entered()[-1]["command"]["entry"]
    assert finished(evening.play.lost_by(bid, Answer(seat=0, choice=3))) is None
    assert finished(evening.play.lost_by(bid, Answer(seat=0, choice=0))) == 3
    with pytest.raises(DivergedError):
        evening.mend("Ann's bid: 2", choice=0)
    assert evening.all_views() == before
    evening.mend("Ann's bid: 2", rewinds=True, choice=0)
    assert (evening.game.active, evening.sheet(1).points, evening.sheet(0).willpower) == (1, 0, 10)
    assert evening.replayed().play.story(0) == evening.play.story(0)


def test_the_roll_that_ended_the_game_can_be_changed():
    evening = Evening("internville", "paper", humans=1, mode="dangerous")
    evening.answer(0, "Kites")
    evening.answer(0, "Opera")
    evening.rule(Encounter)
    for _ in range(3):
        job(evening, 3, "Darts")
    assert evening.game.is_over
    evening.mend("Ann's die: 3", face=6)
    assert (evening.game.is_over, intern(evening).strikes) == (False, 2)


def test_a_missed_fulfilment_is_added_at_the_reveal_and_changes_the_winner():
    evening = john("phones")
    evening.rule(CloseDeed, fulfilled=[0], time_called=True)
    played = evening.game.log.copy()
    evening.change_sheet(1, "Fulfilments")
    outcome = evening.play.presenter.outcome()
    assert (outcome["title"], [x["score"] for x in outcome["scores"]]) == ("Bo wins", [2, 3])
    assert evening.game.log[:-1] == played


def test_ending_the_game_before_the_nap_die_keeps_the_marks():
    evening = john()
    evening.rule(CloseDeed, fulfilled=[1], dull=True)
    evening.tap("End game")
    assert (evening.game.is_over, evening.sheet(1).points) == (True, 3)


def test_taking_willpower_does_not_tell_how_much_there_was():
    def seen_after(skills):
        evening = Evening("john", sheets=[sheet("Naps", skills=skills), sheet("Arson")])
        evening.answer(0, len(skills) * 2)
        evening.change_sheet(0, "Willpower", change=-9)
        assert evening.game.offered(0) == ([0, 1] if len(skills) == 2 else [0])
        assert evening.game.waiting == [0, 1]
        return evening.view_of(None), evening.view_of(evening.room.seats[1])

    assert seen_after(("Golf", "Darts")) == seen_after(("Golf", "Darts", "Chess"))


def test_every_tally_of_an_intern_can_be_set():
    evening = internville()
    job(evening, 1, "Darts")
    evening.change_sheet(0, "Darts, 1 tick", ticks=4)
    evening.change_sheet(0, "Add a Training or a Weakness", training="Golf", becomes="weakness")
    evening.change_sheet(0, "0 successes", successes=2)
    evening.change_sheet(0, "0 Strikes", strikes=1)
    ann = intern(evening)
    assert (ann.training, ann.weaknesses, ann.successes, ann.strikes) == (
        {"Darts": 4},
        ["Golf"],
        2,
        1,
    )
    assert all(line.startswith("The Boss") for line in evening.play.story(None)[-4:])
    evening.rule(NoRoll)
    evening.rule(Job, training="golf")
    assert evening.events("barred")
    job(evening, 3, "darts")
    assert evening.events("job")[-1]["total"] == 7


def test_a_job_that_should_have_met_a_weakness_resumes_with_no_roll():
    evening = internville()
    evening.change_sheet(0, "Add a Training or a Weakness", training="Golf", becomes="weakness")
    job(evening, 6, "Darts")
    evening.mend("Ann's Job: Darts", rewinds=True, training="Golf")
    assert (evening.events("job"), len(evening.events("barred")), evening.game.active) == ([], 1, 0)


def test_a_third_strike_passes_the_turn_and_taking_it_back_returns_the_intern():
    evening = internville()
    evening.change_sheet(0, "0 Strikes", strikes=3)
    assert (evening.game.standing, evening.game.active) == ([1], 1)
    evening.change_sheet(0, "3 Strikes", strikes=2)
    evening.rule(NoRoll)
    assert (evening.game.standing, evening.game.active) == ([0, 1], 0)


def test_a_misspelt_training_or_secret_is_put_right_on_every_screen():
    evening = internville("phones")
    for training in ("Yodeling", "Darts", "yodeling", "Darts", "Kits"):
        evening.load_dice(1)
        evening.rule(Job, training=training, talent=training == "Kits")
    evening.change_sheet(0, "Respell the Training “Yodeling”", new="Yodelling")
    evening.change_sheet(0, "Respell the Passion “Kits”", new="Kites")
    screens = json.dumps(evening.all_views())
    assert [word in screens for word in ("odeling", "Kits", "Yodelling +2", "Kites")] == [
        0,
        0,
        1,
        1,
    ]


def test_a_misspelt_obsession_is_put_right_and_still_counts():
    evening = john("phones")
    evening.rule(CloseDeed, fulfilled=[0], time_called=True)
    evening.change_sheet(0, "Respell the obsession “Spons”", new="Spoons")
    assert "Spons" not in json.dumps([evening.all_views(), evening.game.events])
    assert (evening.sheet(0).obsession, evening.sheet(0).points) == ("Spoons", 2)


def test_a_mend_tells_a_replaced_interns_story_under_its_own_name():
    evening = internville(mode="dangerous", replacements=1)
    job(evening, 5, "Darts")
    evening.change_sheet(0, "0 Strikes", strikes=3)
    evening.rule(CloseEncounter, result="lost")
    evening.answer(1, "Golf")
    evening.answer(1, "Chess")
    evening.mend("Ann's die: 5", face=3)
    assert ["no. 2" in line for line in evening.play.story(None)].count(True) == 1


def test_a_replacement_that_a_mend_removes_is_not_named_in_what_followed():
    evening = internville(mode="dangerous", replacements=1)
    job(evening, 5, "Golf")
    evening.change_sheet(0, "0 Strikes", strikes=3)
    evening.rule(CloseEncounter, result="lost")
    evening.answer(1, "Golf")
    evening.answer(1, "Chess")
    evening.rule(LoneJob, seat=0)
    job(evening, 5, "Darts")
    assert "Ann no. 2" in evening.play.story(None)[-1]
    evening.mend("Set for Ann: 3 Strikes", strikes=1)
    story = "\n".join(evening.play.story(None))
    assert "Ann tries Darts" in story
    assert "no. 2" not in story


def test_a_bots_heckle_goes_with_the_roll_that_is_told_again_and_a_persons_stays():
    evening = john("phones")
    evening.rule(Roll, skilled=False)
    evening.answer(0, 0)
    evening.apply(None, do.BotHeckle(seat=1, text="What a failure."))
    evening.apply(evening.actor(1), do.Heckle(text="Surely that was skilled?"))
    evening.tap("It was skilled")
    heckles = [x["text"] for x in evening.play.feed.lines if x["kind"] == "heckle"]
    assert heckles == ["Surely that was skilled?"]


def test_the_narrator_adds_nothing_to_an_unnamed_encounter_or_to_hanging_back():
    evening = internville()
    for _ in range(3):
        evening.rule(NoRoll, hangs_back=True)
    story = evening.play.story(None)
    assert "Encounter 1." in story
    assert story[-3:] == ["Ann hangs back.", "Bo hangs back.", "Ann hangs back."]


@pytest.mark.parametrize("way", ["phones", "paper"])
def test_every_row_can_be_sent_and_the_room_is_stored_as_it_stands(game, way):
    evening = Evening(game, way, bots=1)
    for step in range(90):
        if step % 5 == 4:
            tallies = [x for part in evening.corrections.sheets() for x in part["controls"]]
            rows = evening.chance.choice([evening.entered()[:6], tallies])
            with suppress(JohnvilleError, IndexError):
                evening.apply(
                    HOST, any_ruling(evening.play.turn, {"controls": rows}, evening.chance)
                )
        elif not evening.game.is_over:
            evening.apply(*evening.any_move())
    assert sum(entry.command["do"] == "mend" for entry in evening.log) > 3
    again = evening.replayed().play
    assert (again.game.events, again.story(0)) == (evening.game.events, evening.play.story(0))


def test_only_the_gm_is_given_the_list(wire):
    host = wire.host()
    ann = wire.join(host.code, "Ann")
    host.do(do.AddBot(name="Rex"))
    host.do(do.Start())
    host.do(do.Rule(turn=host.turn, move=CallTime()))
    path = f"/api/rooms/{host.code}/corrections"
    for headers in ({}, {"X-Seat-Token": ann.token}, {"X-Seat-Token": "guess"}):
        assert wire.request(path, {}, **headers) == (400, '{"error":"Only the host can do that."}')
    assert "End game" in wire.request(path, {}, **{"X-Seat-Token": host.token})[1]
    assert wire.request(path, {"trial": {"entry": 99}}, **{"X-Seat-Token": host.token})[0] == 400
