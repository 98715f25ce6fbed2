"""Everyone is John under a human GM."""

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.table import commands as do
from johnville.table.feed import Bookmark

from support.table.rooms import HOST, Evening, sheet

SHEETS = (
    sheet("Collecting spoons", 2),
    sheet("collecting  SPOONS", 2, ("Driving", "Darts", "Dozing")),
    sheet("Arson", 3),
)


def with_ann_in_control(way="phones"):
    evening = Evening("john", way, humans=3, sheets=SHEETS)
    evening.answer_all(1, 0, 0)
    evening.rule(do.Scene)
    return evening


def roll(evening, skilled, spend, die):
    evening.load_dice(die)
    evening.rule(do.Roll, skilled=skilled)
    evening.answer(0, spend)


def points(evening):
    return [evening.play.sheet(seat).points for seat in range(3)]


def test_written_sheets_reach_the_referee():
    sheets = Evening("john", humans=3, sheets=SHEETS).events("sheet")
    assert [(x["willpower"], x["level"]) for x in sheets] == [(10, 2), (7, 2), (10, 3)]
    assert sheets[1]["skills"] == ["Driving", "Darts", "Dozing"]


def test_the_scene_waits_for_the_test_and_deeds_wait_for_the_scene():
    evening = Evening("john")
    with pytest.raises(JohnvilleError, match="does not apply"):
        evening.rule(do.Scene)
    evening.answer_all(1, 0)
    with pytest.raises(JohnvilleError, match="does not apply"):
        evening.rule(do.Roll, skilled=True)


def test_a_deeds_rulings_take_effect_together_with_one_test():
    evening = with_ann_in_control()
    roll(evening, skilled=False, spend=2, die=1)
    assert not evening.play.waiting
    evening.rule(do.CloseDeed, hurt=True, fulfilled=[0, 2])
    # Bo holds the same obsession as Ann, however it is spelt.
    assert points(evening) == [2, 2, 3]
    evening.answer_all(0, 1, 0)
    assert evening.console["stage"] == "deed"


def test_an_obsession_scores_even_as_john_dies():
    evening = with_ann_in_control()
    evening.rule(do.CloseDeed, fatal=True, fulfilled=[2])
    assert evening.events("end")[0]["reason"] == "death"
    assert evening.play.outcome()["title"] == "Cy wins"


def test_undo_takes_back_a_ruling_and_the_test_that_it_called():
    evening = with_ann_in_control()
    roll(evening, skilled=True, spend=3, die=2)
    evening.rule(do.CloseDeed, fulfilled=[0])
    evening.answer(1, 4)
    evening.rule(do.Undo)
    assert (points(evening), evening.console["stage"]) == ([0, 0, 0], "rolled")
    assert evening.play.sheet(0).willpower == 6
    assert "That counts for you." not in evening.play.story(0)


@pytest.mark.parametrize("what", ["die", "spend", "bids", "nap die"])
def test_undo_never_reaches_past(what):
    evening = with_ann_in_control("paper" if what == "spend" else "phones")
    if what == "bids":
        evening.rule(do.CloseDeed, hurt=True)
        evening.answer_all(0, 2, 0)
    elif what == "nap die":
        evening.rule(do.CloseDeed, dull=True)
    else:
        roll(evening, skilled=True, spend=1, die=4)
    with pytest.raises(JohnvilleError, match="nothing can be undone"):
        evening.rule(do.Undo)


def test_amending_the_cover_keeps_the_die_and_the_spend():
    evening = with_ann_in_control()
    roll(evening, skilled=False, spend=1, die=3)
    assert evening.console["failed"]
    evening.rule(do.Roll, skilled=True, amend=True)
    [rolled] = evening.events("roll")
    assert (rolled["die"], rolled["spend"], rolled["success"]) == (3, 1, True)
    assert evening.play.sheet(0).willpower == 8
    evening.rule(do.CloseDeed)
    assert evening.console["stage"] == "deed"


def test_a_fulfilment_is_taken_back_after_the_bids_and_only_its_holders_can_tell():
    evening = with_ann_in_control()
    evening.rule(do.CloseDeed, fulfilled=[0, 2])
    evening.answer_all(1, 0, 0)
    roll(evening, skilled=False, spend=0, die=3)
    before = evening.all_views()
    evening.rule(do.Unfulfil, seat=1)
    changed = [one != other for one, other in zip(before, evening.all_views(), strict=True)]
    assert changed == [False, True, True, True, False]
    evening.rule(do.Roll, skilled=True, amend=True)
    assert points(evening) == [0, 0, 3]
    with pytest.raises(JohnvilleError, match="no points"):
        evening.rule(do.Unfulfil, seat=0)
    evening.rule(do.CloseDeed, hurt=True)
    evening.answer(0, 2)
    evening.rule(do.Unfulfil, seat=2)
    assert (points(evening), evening.play.waiting) == ([0, 0, 0], [1, 2])
    assert not evening.console["can_undo"]


def test_a_screen_is_sent_only_the_lines_that_an_undo_changed():
    evening = with_ann_in_control()
    feed, bookmark = evening.play.feed, Bookmark()
    _, shown = bookmark.catch_up(feed, 2)
    evening.rule(do.CloseDeed, fulfilled=[0], hurt=True)
    assert bookmark.catch_up(feed, 2)[1]
    evening.rule(do.Undo)
    kept, resent = bookmark.catch_up(feed, 2)
    assert (kept, len(resent)) == (len(shown), 1)
    assert shown + resent == feed.seen_by(2)


def test_real_dice_settle_a_roll_off_a_roll_and_a_nap():
    evening = Evening("john", "paper", humans=3)
    evening.answer_all(2, 2, 2)
    for name, face in [("Ann", 5), ("Bo", 1), ("Cy", 5), ("Ann", 2), ("Cy", 3)]:
        assert evening.console["die"].endswith(f"{name}'s die:")
        evening.rule(do.Die, face=face)
    assert evening.events("control")[0]["winner"] == 2
    evening.rule(do.Scene)
    evening.rule(do.Roll, skilled=False)
    evening.answer(2, 0)
    evening.rule(do.Die, face=6)
    evening.rule(do.CloseDeed, dull=True)
    evening.rule(do.Die, face=4)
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
    evening.rule(do.Scene)
    evening.let_bots_move()
    return evening


def test_a_bot_works_through_its_steps_and_reminds_the_gm_in_private():
    authored = Evening("john").play.config.scenario.obsessions[-1]
    evening = bot_in_control(sheet(authored.name, 3))
    for step in authored.steps:
        assert f"It takes {step.skill}." in evening.console["reminder"]
        assert authored.name in evening.console["reminder"]
        assert ("counts for me" in evening.console["reminder"]) == (step is authored.steps[-1])
        assert authored.name not in str(evening.view_of(evening.room.seats[1]))
        evening.rule(do.CloseDeed)
        evening.let_bots_move()


def test_a_bot_meets_a_challenge_with_an_approach_and_a_spend():
    evening = bot_in_control(sheet("Collecting spoons", 1))
    evening.rule(do.Challenge)
    evening.let_bots_move()
    assert any(skill in evening.console["reminder"] for skill in ("Juggling", "Lying"))
    evening.rule(do.Roll, skilled=True)
    evening.let_bots_move()
    assert evening.events("roll")[0]["seat"] == 0
    assert "spoons" not in str(evening.view_of(None))


def test_bots_play_on_after_more_naps_than_any_simulated_gm_allows():
    evening = Evening("john", humans=1, bots=1)
    while evening.play.sheet(0).willpower < 70:
        evening.let_bots_move()
        if 0 in evening.play.waiting and evening.play.prompt(0):
            evening.answer(0, 0)
        elif evening.console["stage"] == "scene":
            evening.rule(do.Scene)
        else:
            evening.rule(do.CloseDeed, dull=True)
    assert max(x["bids"][1] for x in evening.events("control")[-20:]) > 0


def test_the_gms_expected_length_reaches_the_bots():
    evening = bot_in_control(sheet("Naps"))
    evening.rule(do.Expect, length=8)
    evening.rule(do.CloseDeed)
    evening.let_bots_move()
    seen = evening.play.tables.observe_seat(0)["observation"]
    assert evening.play.config.game.observation.named(seen[None]).evening.time_left == 7 / 8
