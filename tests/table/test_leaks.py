"""No screen is sent, and no bot or language model says, what would give a secret away."""

import json
import random

import pytest

from johnville.engine.internville.hosted.moves import Job, LoneJob
from johnville.engine.john.hosted.moves import CloseDeed
from johnville.engine.moves import Answer, CallTime, Scene
from johnville.table import views
from johnville.table.bots import briefing, cues
from johnville.table.bots.controller import BotController
from johnville.table.bots.guests import Guests
from johnville.table.bots.improvising import Improvisation
from johnville.table.live.audience import Audience
from johnville.table.rooms import commands as do
from johnville.table.rooms.scenarios import ScenarioRegistry

from support.table.rooms import HOST, Evening, sheet

SHOUTED = sheet("STEAL A POLICE CAR", 2, ("ZITHER", "JUGGLING"))
PLAIN = sheet("Steal a police car", 2, ("Juggling", "Lying"))
SCENE = "A cook, a goat and a piano, on a ferry with some soup."
AUTHORED = next(iter(ScenarioRegistry().of("john").values())).obsessions


class Screen:
    """A page that is open all along. It keeps its story as the real one does."""

    def __init__(self, evening, person=None):
        self._room, self._audience, self.lines = evening.room, Audience(False, Guests()), []
        self._screen = self._audience.attach(person)

    def shows(self):
        self._audience.refresh()
        update = json.loads(self._audience.update_for(self._screen, self._room))
        self.lines = self.lines[: update["lines_kept"]] + update["lines"]
        return json.dumps([update["room"], update["you"], self.lines])


def take_control(evening, seat):
    evening.answer_all(*(int(x == seat) for x in range(len(evening.room.seats))))
    evening.rule(Scene, text=SCENE)


def step_away(evening, seat):
    evening.apply(HOST, do.StepAway(person=evening.room.seats[seat].id, away=True))


def deed_said_for(evening, seat):
    """The move of a bot that tries its next step, and the cue of a language model that does."""
    move = BotController(random.Random(0)).move_for(evening.play, seat, 1)
    return move, repr(Improvisation.of(evening.play, move).messages())


@pytest.mark.parametrize("first", [SHOUTED, PLAIN])
def test_a_voice_is_sent_the_same_whether_or_not_a_rival_wrote_its_words(first):
    second, sent = (PLAIN if first is SHOUTED else SHOUTED), []
    for rivals in (first, sheet("Kites", 2, ("Darts", "Mime"))):
        evening = Evening("john", sheets=(rivals, second))
        take_control(evening, 1)
        phone = Screen(evening, evening.room.seats[1]).shows()
        step_away(evening, 1)
        sent.append((phone, briefing.question_for(evening.play, 1)))
    assert sent[0] == sent[1]
    assert second.obsession in sent[0][0]


def test_the_gm_and_the_recap_have_each_voices_own_words_and_a_fulfilment_counts_for_both():
    evening = Evening("john", sheets=(SHOUTED, PLAIN))
    take_control(evening, 1)
    holders = evening.control("No roll")["fields"][0]["options"]
    assert [x["secret"] for x in holders] == [SHOUTED.obsession, PLAIN.obsession]
    assert evening.console["notes"][0]["secret"] == "Juggling, Lying"
    evening.rule(CloseDeed, fulfilled=[1], time_called=True)
    recap = views.finished_games(evening.room)[-1].recap()
    assert 'Ann wanted "STEAL A POLICE CAR": 2 points.' in recap
    assert 'Bo wanted "Steal a police car": 2 points.' in recap
    assert "Skills: Juggling, Lying" in recap


@pytest.mark.parametrize("leaves", [do.StepAway, do.Kick])
def test_a_bot_that_minds_a_seat_says_the_same_whatever_its_sheet(leaves):
    suggested = [sheet(x.name, x.level) for x in AUTHORED]
    own_words = [sheet("Kites", level) for level in (1, 2, 3)]
    said = set()
    for written in (*([x] for x in suggested + own_words), []):
        evening = Evening("john", sheets=written)
        take_control(evening, 0)
        away = {"away": True} if leaves is do.StepAway else {}
        evening.apply(HOST, leaves(person=evening.room.seats[0].id, **away))
        move, cue = deed_said_for(evening, 0)
        evening.apply(None, do.BotMove(move=move))
        shared = Screen(evening)
        shared.shows()
        said.add((json.dumps(shared.lines), cue))
        assert evening.sheet(0).obsession in evening.whisper()
    assert len(said) == 1


def test_a_bot_still_says_the_steps_of_its_own_obsession():
    evening = Evening("john", humans=1, bots=1, seed=1)
    evening.apply(None, do.BotMove(move=Answer(seat=1, choice=1)))
    evening.answer(0, 0)
    evening.rule(Scene, text=SCENE)
    own = evening.game.sheets[1].obsessions[0]
    assert own.level > 1
    assert deed_said_for(evening, 1)[0].template in own.steps[0].deeds


def assert_forgotten(evening, secret, mistake, mending):
    """Seat 0 and the shared screen see `secret` after the mistake, and never once it is mended."""
    people = [None, *(x for x in evening.room.seats[:1] if x.kind == "phone")]
    open_all_along = [Screen(evening, x) for x in people]
    assert not any(secret in x.shows() for x in open_all_along)
    mistake()
    assert all(secret in x.shows() for x in open_all_along)
    mending()
    for screen, person in zip(open_all_along, people, strict=True):
        reloaded = Screen(evening, person)
        assert secret not in screen.shows() + reloaded.shows()
        assert screen.lines == reloaded.lines
    assert secret not in " ".join(evening.play.story(0))


@pytest.mark.parametrize("way", ["phones", "paper"])
@pytest.mark.parametrize(("ending", "fields"), [(CallTime, {}), (CloseDeed, {"fatal": True})])
def test_an_ending_that_is_undone_leaves_no_obsession_behind(way, ending, fields):
    evening = Evening("john", way, sheets=(PLAIN, sheet("Zeppelins")))
    take_control(evening, 0)
    assert_forgotten(
        evening, "Zeppelins", lambda: evening.rule(ending, **fields), lambda: evening.undo()
    )


def at_anns_job():
    evening = Evening("internville")
    evening.answer_all("Baking", "Zumba")
    evening.answer_all("Knots", "Yodelling")
    evening.rule(LoneJob, seat=0)
    evening.load_dice(5)
    return evening


@pytest.mark.parametrize(("marked", "secret"), [("passion", "Zumba"), ("talent", "Yodelling")])
def test_a_secret_that_is_unmarked_is_told_no_more(marked, secret):
    evening = at_anns_job()
    assert_forgotten(
        evening,
        secret,
        lambda: evening.rule(Job, training="Darts", **{marked: True}),
        lambda: evening.amend(Job, training="Darts"),
    )
    evening.rule(CallTime)
    assert "turns out" not in views.finished_games(evening.room)[-1].recap()


def test_a_language_model_cannot_heckle_with_a_secret_that_may_be_unmarked():
    evening = at_anns_job()
    evening.rule(Job, training="Darts", talent=True)
    cue = cues.cue_for_heckle(evening.play, 1)
    assert "Player 1 tries Darts" in cue
    assert "Yodelling" not in cue


def test_a_screen_that_missed_several_undos_catches_up(game):
    evening = Evening(game, bots=1, seed=3)
    screens = {every: Screen(evening, evening.room.seats[0]) for every in (1, 3, 7)}
    for move in range(1, 211):
        if evening.game.is_over and not evening.control("Undo"):
            break
        is_undone = evening.control("Undo") and (evening.game.is_over or move % 5 < 2)
        evening.undo() if is_undone else evening.apply(*evening.any_move())
        for screen in (x for every, x in screens.items() if move % every == 0):
            screen.shows()
            pairs = zip(screen.lines, evening.play.story(0), strict=True)
            assert all(told.endswith(line["text"]) for line, told in pairs)
    assert sum(entry.command["do"] == "undo" for entry in evening.log) > 5


def test_on_one_screen_the_bids_seem_to_run_as_far_for_two_skills_as_for_three():
    evening = Evening("john", "paper", sheets=(PLAIN, sheet("Kites", 1, ("A", "B", "C"))))
    prompts = views.private_view(evening.room, evening.room.host)["prompts"]
    assert [(len(x["choices"]) - 1, x["seems_up_to"]) for x in prompts] == [(10, 10), (7, 10)]
