"""Odds, workings and bids agree with what the referee then does, and tell no secret."""

import json
import re
from collections import Counter

import pytest

from johnville.engine.internville.hosted.moves import Job, LoneJob
from johnville.engine.john.hosted.moves import CloseDeed, Roll
from johnville.engine.moves import CallTime, Die, Scene
from johnville.table import views
from johnville.table.game.feed import Bookmark
from johnville.table.internville.rolls import Attempt
from johnville.table.rooms import commands as do

from support.table.rooms import Evening, sheet
from support.table.staged import play_until

MINUS = "\N{MINUS SIGN}"
TIMES = "\N{MULTIPLICATION SIGN}"


def lines_with(evening, key, seat=None):
    return [line for line in evening.play.feed.seen_by(seat) if key in line]


def in_control(way, skilled):
    evening = Evening("john", way, sheets=(sheet("Kites", 2), sheet("Moths")))
    evening.answer_all(1, 0)
    evening.rule(Scene)
    evening.rule(Roll, skilled=skilled)
    return evening


def at_a_job(way="paper", **house_rules):
    evening = Evening("internville", way, **house_rules)
    evening.answer_all("Baking", "Zumba")
    evening.answer_all("Knots", "Yodelling")
    evening.rule(LoneJob, seat=0)
    return evening


@pytest.mark.parametrize(("skilled", "spend"), [(True, 0), (True, 1), (False, 0), (False, 5)])
def test_the_odds_of_a_spend_are_the_share_of_faces_that_succeed(skilled, spend):
    successes = 0
    for face in range(1, 7):
        evening = in_control("paper", skilled)
        figure = evening.play.prompt(0)["stakes"][spend]["figure"]
        evening.answer(0, spend)
        evening.rule(Die, face=face)
        successes += evening.events("roll")[0]["success"]
    assert figure == f"{successes / 6:.0%}"


def test_only_the_roller_reads_what_the_roll_needed():
    seen = {}
    for skilled in (True, False):
        evening = in_control("phones", skilled)
        evening.load_dice(4)
        evening.answer(0, 2)
        seen[skilled] = [lines_with(evening, "working", seat) for seat in (0, 1, None)]
    assert [x["working"] for x in seen[True][0]] == ["die 4 + 2 spent = 6; needs 3 with your skill"]
    assert [x["working"] for x in seen[False][0]] == ["die 4 + 2 spent = 6; needs 6 with no skill"]
    assert [x["working"] for x in seen[True][1]] == ["die 4 + 2 spent = 6"]
    assert seen[True][1:] == seen[False][1:]


def test_the_stakes_on_one_screen_are_the_same_for_two_skills_as_for_three():
    def stakes(skills):
        evening = Evening("john", "paper", sheets=(sheet("Kites", 1, skills), sheet("Moths")))
        return [evening.play.prompt(seat)["stakes"] for seat in (0, 1)]

    assert stakes(("A", "B")) == stakes(("A", "B", "C"))


@pytest.mark.parametrize(
    ("talent", "penalty", "up_to"), [(False, 0, 3), (True, 1, 3), (True, 0, 5)]
)
def test_the_odds_of_a_job_are_the_share_of_faces_for_each_outcome(talent, penalty, up_to):
    words = {"success": "success", "learn": "tick", "fail": "fail", "extra_hard": "Extra Hard"}
    outcomes = Counter()
    for face in range(1, 7):
        evening = at_a_job(extra_hard_up_to=up_to)
        evening.rule(Job, training="Darts", talent=talent, penalty=penalty)
        evening.rule(Die, face=face)
        outcomes[words[evening.events("job")[0]["outcome"]]] += 1
    odds = Attempt(talent=talent).odds({penalty: 1}, up_to)
    assert {x["text"]: x["percent"] for x in odds if x["percent"]} == {
        outcome: round(100 * count / 6) for outcome, count in outcomes.items()
    }


def test_an_opening_jobs_odds_allow_for_the_surprise_and_a_passion_for_its_best_use():
    odds = Attempt(ticks=1, passion=True).odds({0: 0.5, 1: 0.5}, 3)
    assert [(x["text"], x["percent"]) for x in odds] == [
        ("success", 25),
        ("tick", 42),
        ("fail", 33),
    ]
    evening = Evening("internville", "auto", humans=2, initiative="cycle")
    play_until(evening, lambda x: x.game.phase == x.play.presenter.acting)
    surprise = evening.game.scenario.pacing.surprise_percent / 100
    view = evening.game.view(0)
    secrets = view.interns[0].passion.candidates + view.interns[0].talent.candidates
    job = next(x for x in view.encounter.jobs if not x.penalty and x.ability not in secrets)
    [choice] = [x for x in evening.play.prompt(0)["choices"] if x["value"] == job.slot + 1]
    assert choice["odds"][1] == {
        "percent": round(100 * (2 + surprise) / 6),
        "text": "tick",
        "tone": "secret",
    }


@pytest.mark.parametrize("way", ["phones", "paper"])
def test_an_intern_under_a_human_boss_is_shown_its_odds_on_its_turn(way):
    evening = at_a_job(way)
    evening.rule(Job, training="Yodelling", talent=True)
    play_until(evening, lambda x: x.control("New encounter"))
    reader = evening.room.people[evening.actor(0)]
    evening.rule(LoneJob, seat=0)
    offers = views.private_view(evening.room, reader)["offers"]
    assert [(x["label"], x["odds"][0]["percent"]) for x in offers] == [
        ("Yodelling", 33),
        ("Anything new", 0),
    ]


def test_a_jobs_working_names_every_part_of_the_total():
    evening = at_a_job()
    evening.rule(Job, training="Darts")
    evening.rule(Die, face=1)
    evening.rule(LoneJob, seat=0)
    evening.rule(Job, training="Darts", passion=True, talent=True, penalty=1)
    evening.rule(Die, face=4)
    sum_so_far = f"die 4 + 1 tick + 2 Talent {MINUS} 1 penalty"
    assert evening.play.prompt(0)["detail"] == f"{sum_so_far} = 6; needs 7"
    evening.answer(0, 1)
    assert lines_with(evening, "working")[-1]["working"] == f"{sum_so_far} + 1 Passion = 7; needs 7"


def test_under_the_simulated_boss_a_working_has_the_ticks_and_talent_of_the_sheet():
    evening = Evening("internville", "auto", humans=4, replacements=2, extra_hard_up_to=4)
    talents = 0
    while not evening.game.is_over:
        jobs, before = len(evening.events("job")), evening.game.view(None).interns
        sheets = {x["seat"]: x for x in evening.events("sheet")}
        evening.apply(*evening.any_move())
        for job in evening.events("job")[jobs:]:
            working = lines_with(evening, "working")[-1]["working"]
            assert f"+ {before[job['seat']].training.get(job['ability'], 0)} tick" in working
            assert ("Talent" in working) == (sheets[job["seat"]]["talent"] == job["ability"])
            talents += "Talent" in working
    assert talents > 0
    assert len(evening.events("sheet")) > 4


@pytest.mark.parametrize("way", ["auto", "phones"])
def test_the_dice_shown_for_a_roll_off_give_its_winner(game, way):
    auctions = [
        line["bids"]
        for seed in range(3)
        for line in lines_with(Evening(game, way, humans=5, seed=seed).play_out(), "bids")
    ]
    for bids in auctions:
        throws = sorted((x["bid"], x["dice"], x["won"]) for x in bids)
        assert throws[-1][2]
        assert throws[-1][:2] > throws[-2][:2]
        assert bool(throws[-1][1]) == (throws[-1][0] == throws[-2][0])
    assert sum(any(x["dice"] for x in bids) for bids in auctions) > 2


def test_real_dice_of_a_roll_off_are_shown_by_seat_and_round():
    evening = Evening("john", "paper", humans=4)
    evening.answer_all(2, 1, 2, 2)
    for face in (5, 3, 5, 1, 6):
        evening.rule(Die, face=face)
    [line] = lines_with(evening, "bids")
    assert [x["dice"] for x in line["bids"]] == [[5, 1], [], [3], [5, 6]]
    evening.rule(CallTime)
    assert (
        "Ann bid 2 and threw 5, then 1; Bo bid 1; Cy"
        in views.finished_games(evening.room)[0].recap()
    )


def test_no_dice_are_shown_when_the_voice_in_control_just_stays():
    evening = Evening("john", "auto", humans=3, nobody_bids="stay")
    evening.answer_all(1, 0, 0)
    play_until(evening, lambda x: x.game.phase == x.play.presenter.auction and x.game.active >= 0)
    evening.answer_all(0, 0, 0)
    assert [x["dice"] for x in lines_with(evening, "bids")[-1]["bids"]] == [[], [], []]


def test_fulfilments_join_the_story_at_the_end_and_leave_it_if_that_is_undone():
    evening = Evening("john", sheets=(sheet("Kites", 2), sheet("Moths", 3)))
    evening.answer_all(1, 0)
    evening.rule(Scene)
    bookmark, screen = Bookmark(), []

    def shown():
        kept, news = bookmark.catch_up(evening.play.feed, 0)
        screen[kept:] = news
        return [x["text"] for x in screen if "Moths" in x["text"] and x["kind"] != "end"]

    for _ in range(2):
        evening.rule(CloseDeed, fulfilled=[1])
    assert shown() == []
    evening.rule(CloseDeed, fatal=True)
    assert shown() == ["That fulfils “Moths” for Bo."] * 2
    recap = views.finished_games(evening.room)[0].recap()
    assert recap.count("That fulfils “Moths” for Bo.") == 2
    assert "John died." in recap
    assert f"2 fulfilments {TIMES} level 3 = 6 points" in recap
    evening.undo()
    assert shown() == []


def test_the_reveal_has_every_intern_that_a_seat_had():
    evening = Evening("internville", "auto", 3, 1, replacements=2, extra_hard_up_to=6).play_out()
    told = json.dumps(evening.play.outcome())
    assert len(evening.events("sheet")) > 4
    for score in evening.play.outcome()["scores"]:
        *replaced, _ = (x for x in evening.events("sheet") if x["seat"] == score["seat"])
        for intern, line in zip(replaced, score["working"], strict=False):
            assert f"(Passion {intern['passion']}, Talent {intern['talent']}; struck out)" in line
        counts = re.findall(r"(\d+) at ", " ".join(score["working"]))
        assert sum(map(int, counts)) == score["score"]
    assert told.count("struck out)") == len(evening.events("sheet")) - 4


def test_the_guide_follows_the_rooms_rules_and_its_way_of_playing():
    def guide(*arguments, **house_rules):
        return views.guide(Evening(*arguments, **house_rules).room)

    usual, harsh = guide("internville"), guide("internville", mode="growth", extra_hard_up_to=5)
    assert "exactly 3" in json.dumps(usual["lessons"]["player"])
    assert "3 to 5" in json.dumps(harsh["lessons"]["player"])
    assert "Strike" not in json.dumps(harsh["lessons"])
    assert harsh["house_rules"][0]["value"] == "Growth"
    assert "three secret obsessions" in json.dumps(guide("john", obsession_per_level=True))
    assert list(guide("john", "auto")["lessons"]) == ["player"]
    for lesson in (*usual["lessons"].values(), *guide("john")["lessons"].values()):
        assert len(" ".join(text for _, text in lesson["points"]).split()) <= 140


def test_past_games_are_kept_in_order_and_the_plain_address_gives_the_latest(wire):
    host = wire.host("internville")
    host.do(do.AddBot(name="Rex"))
    room = f"/api/rooms/{host.code}"
    for name in ("Pip", "Chad"):
        host.do(do.AddBot(name=name))
        host.do(do.Start())
        host.do(do.Rule(turn=host.catch_up().turn, move=CallTime()))
        latest = wire.request(f"{room}/recap.txt")
        host.do(do.NextGame())
    assert wire.request(f"{room}/recap.txt") == wire.request(f"{room}/games/2/recap.txt") == latest
    assert "Chad" in latest[1]
    assert json.loads(wire.request(f"{room}/games/1")[1])["names"] == ["Rex", "Pip"]
    for number in (0, 3):
        assert "no such game" in wire.request(f"{room}/games/{number}")[1]
