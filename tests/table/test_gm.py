"""Everyone is John under a human GM."""

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.john import rulings
from johnville.engine.john.hosted.moves import CloseDeed, Recount, Roll
from johnville.engine.moves import Die, Expect, Scene
from johnville.table.game.feed import Bookmark
from johnville.table.rooms import commands as do

from support.table.rooms import HOST, Evening, sheet

SHEETS = (
    sheet("Collecting spoons", 2),
    sheet("collecting  SPOONS", 2, ("Driving", "Darts", "Dozing")),
    sheet("Arson", 3),
)


def with_ann_in_control(way="phones"):
    evening = Evening("john", way, humans=3, sheets=SHEETS)
    evening.answer_all(1, 0, 0)
    evening.rule(Scene)
    return evening


def roll(evening, skilled, spend, die):
    evening.load_dice(die)
    evening.rule(Roll, skilled=skilled)
    evening.answer(0, spend)


def points(evening):
    return [evening.sheet(seat).points for seat in range(3)]


def test_written_sheets_reach_the_referee():
    sheets = Evening("john", humans=3, sheets=SHEETS).events("sheet")
    assert [(x["willpower"], x["level"]) for x in sheets] == [(10, 2), (7, 2), (10, 3)]
    assert sheets[1]["skills"] == ["Driving", "Darts", "Dozing"]


def test_the_scene_waits_for_the_test_and_deeds_wait_for_the_scene():
    evening = Evening("john")
    with pytest.raises(JohnvilleError, match="does not apply"):
        evening.rule(Scene)
    evening.answer_all(1, 0)
    with pytest.raises(JohnvilleError, match="does not apply"):
        evening.rule(Roll, skilled=True)


def test_a_deeds_rulings_take_effect_together_with_one_test():
    evening = with_ann_in_control()
    roll(evening, skilled=False, spend=2, die=1)
    assert not evening.game.waiting
    evening.rule(CloseDeed, hurt=True, fulfilled=[0, 2])
    # Bo holds the same obsession as Ann, however it is spelt.
    assert points(evening) == [2, 2, 3]
    evening.answer_all(0, 1, 0)
    assert evening.control("Skilled")


def test_an_obsession_scores_even_as_john_dies():
    evening = with_ann_in_control()
    evening.rule(CloseDeed, fatal=True, fulfilled=[2])
    assert evening.events("end")[0]["reason"] == "death"
    assert evening.play.presenter.outcome()["title"] == "Cy wins"


def test_undo_takes_back_a_ruling_and_the_test_that_it_called():
    evening = with_ann_in_control()
    roll(evening, skilled=True, spend=3, die=2)
    evening.rule(CloseDeed, fulfilled=[0])
    evening.answer(1, 4)
    evening.undo()
    assert (points(evening), evening.game.stage) == ([0, 0, 0], rulings.ROLLED)
    assert evening.sheet(0).willpower == 6
    assert "That counts for you." not in evening.play.story(0)


@pytest.mark.parametrize("what", ["die", "spend", "bids", "nap die"])
def test_undo_never_reaches_past(what):
    evening = with_ann_in_control("paper" if what == "spend" else "phones")
    if what == "bids":
        evening.rule(CloseDeed, hurt=True)
        evening.answer_all(0, 2, 0)
    elif what == "nap die":
        evening.rule(CloseDeed, dull=True)
    else:
        roll(evening, skilled=True, spend=1, die=4)
    with pytest.raises(JohnvilleError, match="nothing can be undone"):
        evening.undo()


def test_amending_the_cover_keeps_the_die_and_the_spend():
    evening = with_ann_in_control()
    roll(evening, skilled=False, spend=1, die=3)
    assert evening.game.has_failed
    evening.amend(Roll, skilled=True)
    [rolled] = evening.events("roll")
    assert (rolled["die"], rolled["spend"], rolled["success"]) == (3, 1, True)
    assert evening.sheet(0).willpower == 8
    evening.rule(CloseDeed)
    assert evening.control("Skilled")


def test_a_fulfilment_is_taken_back_after_the_bids_and_only_its_holders_can_tell_whose():
    evening = with_ann_in_control()
    evening.rule(CloseDeed, fulfilled=[0, 2])
    evening.answer_all(1, 0, 0)
    roll(evening, skilled=False, spend=0, die=3)
    evening.rule(Recount, seat=2, change=-1)
    for_cy = evening.all_views()
    evening.undo()
    evening.rule(Recount, seat=1, change=-1)
    stories = [view[-1][-1]["text"] for view in evening.all_views()]
    assert ["your" in line for line in stories] == [False, False, True, True, False]
    assert stories[0] == for_cy[0][-1][-1]["text"] == "The GM corrects a score."
    assert evening.all_views()[0][0]["play"]["board"] == for_cy[0][0]["play"]["board"]
    evening.amend(Roll, skilled=True)
    assert points(evening) == [0, 0, 3]
    with pytest.raises(JohnvilleError, match="not been fulfilled that often"):
        evening.rule(Recount, seat=0, change=-1)
    evening.rule(CloseDeed, hurt=True)
    evening.answer(0, 2)
    evening.rule(Recount, seat=2, change=-1)
    assert (points(evening), evening.game.waiting) == ([0, 0, 0], [1, 2])
    evening.undo()
    assert (points(evening), evening.game.waiting) == ([0, 0, 3], [1, 2])


def test_lines_that_are_told_again_after_a_correction_keep_their_words():
    evening = with_ann_in_control()
    evening.rule(CloseDeed, fulfilled=[0, 2])
    evening.rule(Recount, seat=2, change=-1)
    evening.answer_all(1, 0, 0)
    before = evening.play.story(None)
    evening.play.mend(evening.game.log[-4].number, None, rewinds=False, is_stored=False)
    assert points(evening)[2] == 3
    assert evening.play.story(None) == [
        *(x for x in before if "corrects" not in x),
        "A ruling is taken out.",
    ]


def test_a_screen_is_sent_only_the_lines_that_an_undo_changed():
    evening = with_ann_in_control()
    feed, bookmark = evening.play.feed, Bookmark()
    _, shown = bookmark.catch_up(feed, 2)
    evening.rule(CloseDeed, fulfilled=[0], hurt=True)
    assert bookmark.catch_up(feed, 2)[1]
    evening.undo()
    kept, resent = bookmark.catch_up(feed, 2)
    assert (kept, len(resent)) == (len(shown), 1)
    assert shown + resent == feed.seen_by(2)


def test_real_dice_settle_a_roll_off_a_roll_and_a_nap():
    evening = Evening("john", "paper", humans=3)
    evening.answer_all(2, 2, 2)
    for name, face in [("Ann", 5), ("Bo", 1), ("Cy", 5), ("Ann", 2), ("Cy", 3)]:
        assert evening.console["title"].endswith(f"{name}'s die:")
        evening.rule(Die, face=face)
    assert evening.events("control")[0]["winner"] == 2
    evening.rule(Scene)
    evening.rule(Roll, skilled=False)
    evening.answer(2, 0)
    evening.rule(Die, face=6)
    evening.rule(CloseDeed, dull=True)
    evening.rule(Die, face=4)
    assert evening.events("roll")[0]["success"]
    assert evening.events("lull") == [{"event": "lull", "die": 4, "nap": True}]


def test_at_one_screen_no_bid_is_taken_until_the_bots_have_sealed():
    evening = Evening("john", "paper", humans=1, bots=2)
    with pytest.raises(JohnvilleError, match="bots have yet to seal"):
        evening.answer(0, 1)
    evening.let_bots_move()
    evening.answer(0, 1)


def test_a_sealed_bid_shows_to_its_bidder_and_not_even_to_the_gm():
    def views_after(bid):
        evening = Evening("john")
        evening.answer(0, bid)
        return evening.all_views()

    changed = [one != other for one, other in zip(views_after(0), views_after(5), strict=True)]
    assert changed == [False, False, True, False]


def bot_in_control(obsession):
    evening = Evening("john", sheets=[obsession, sheet("Naps")])
    evening.answer_all(1, 0)
    evening.apply(HOST, do.StepAway(person=evening.room.seats[0].id, away=True))
    evening.rule(Scene, text="A ferry, with a cook and a piano.")
    evening.let_bots_move()
    return evening


def test_bots_play_on_after_more_naps_than_any_simulated_gm_allows():
    evening = Evening("john", humans=1, bots=1)
    while evening.sheet(0).willpower < 70:
        evening.let_bots_move()
        if 0 in evening.game.waiting and evening.play.prompt(0):
            evening.answer(0, 0)
        elif evening.control("Scene described"):
            evening.rule(Scene)
        else:
            evening.rule(CloseDeed, dull=True)
    assert max(x["bids"][1] for x in evening.events("control")[-20:]) > 0


def test_the_gms_expected_length_reaches_the_bots():
    evening = bot_in_control(sheet("Naps"))
    evening.rule(Expect, length=8)
    evening.rule(CloseDeed)
    evening.let_bots_move()
    seen = evening.play.observe(0)[0]
    assert evening.play.config.game.observation.named(seen[None]).evening.time_left == 7 / 8
