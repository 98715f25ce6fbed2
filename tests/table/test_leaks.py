"""No screen is sent, and no bot or language model says, what would give a secret away."""

import json

import pytest

from johnville.table import commands as do
from johnville.table import views
from johnville.table.bots import briefing
from johnville.table.shelf import Shelf
from johnville.table.web.audience import Audience

from support.table.rooms import HOST, Evening, sheet

SHOUTED = sheet("STEAL A POLICE CAR", 2, ("ZITHER", "JUGGLING"))
PLAIN = sheet("Steal a police car", 2, ("Juggling", "Lying"))
AUTHORED = next(iter(Shelf().of("john").values())).obsessions


class Screen:
    """A page that is open all along. It keeps its story as the real one does."""

    def __init__(self, evening, person=None):
        self._room, self._audience, self.lines = evening.room, Audience(False), []
        self._screen = self._audience.attach(person)

    def shows(self):
        self._audience.refresh()
        update = json.loads(self._audience.update_for(self._screen, self._room))
        self.lines = self.lines[: update["lines_kept"]] + update["lines"]
        return json.dumps([update["room"], update["you"], self.lines])


def take_control(evening, seat):
    evening.answer_all(*(int(x == seat) for x in range(len(evening.room.seats))))
    evening.rule(do.Scene)


def step_away(evening, seat):
    evening.apply(HOST, do.StepAway(person=evening.room.seats[seat].id, away=True))


def deed_said_for(evening, seat):
    """The words of a bot that tries its next step, and the cue of a language model that does."""
    cue = briefing.cue_for_deed(evening.play, seat, {"value": 1, "label": "Its next step"})
    return evening.troupe.words_for(evening.play, seat, 1), cue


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
    console = views.private_view(evening.room, evening.room.host)["console"]
    assert console["obsessions"] == [SHOUTED.obsession, PLAIN.obsession]
    assert console["skills"] == [*PLAIN.skills]
    evening.rule(do.CloseDeed, fulfilled=[1], time_called=True)
    recap = views.recap(evening.room, evening.play)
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
        words, cue = deed_said_for(evening, 0)
        evening.apply(None, do.BotAnswer(seat=0, value=1, words=words))
        shared = Screen(evening)
        shared.shows()
        said.add((json.dumps(shared.lines), cue))
        assert evening.play.sheet(0).obsession in evening.console["reminder"]
    assert len(said) == 1


def test_a_bot_still_says_the_steps_of_its_own_obsession():
    evening = Evening("john", humans=1, bots=1)
    evening.apply(None, do.BotAnswer(seat=1, value=1))
    evening.answer(0, 0)
    evening.rule(do.Scene)
    own = next(x for x in AUTHORED if x.name == evening.play.sheet(1).obsession)
    assert all(own.steps[0].text in text for text in deed_said_for(evening, 1))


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
@pytest.mark.parametrize(("ending", "fields"), [(do.CallTime, {}), (do.CloseDeed, {"fatal": True})])
def test_an_ending_that_is_undone_leaves_no_obsession_behind(way, ending, fields):
    evening = Evening("john", way, sheets=(PLAIN, sheet("Zeppelins")))
    take_control(evening, 0)
    assert_forgotten(
        evening, "Zeppelins", lambda: evening.rule(ending, **fields), lambda: evening.rule(do.Undo)
    )


def at_anns_job():
    evening = Evening("internville")
    evening.answer_all("Baking", "Zumba")
    evening.answer_all("Knots", "Yodelling")
    evening.rule(do.LoneJob, seat=0)
    evening.load_dice(5)
    return evening


@pytest.mark.parametrize(("marked", "secret"), [("passion", "Zumba"), ("talent", "Yodelling")])
def test_a_secret_that_is_unmarked_is_told_no_more(marked, secret):
    evening = at_anns_job()
    assert_forgotten(
        evening,
        secret,
        lambda: evening.rule(do.Job, training="Darts", **{marked: True}),
        lambda: evening.rule(do.Job, training="Darts", amend=True),
    )
    evening.rule(do.CallTime)
    assert "turns out" not in views.recap(evening.room, evening.play)


def test_a_language_model_cannot_heckle_with_a_secret_that_may_be_unmarked():
    evening = at_anns_job()
    evening.rule(do.Job, training="Darts", talent=True)
    cue = briefing.cue_for_heckle(evening.play, 1)
    assert "Ann tries Darts" in cue
    assert "Yodelling" not in cue


def test_a_screen_that_missed_several_undos_catches_up(game):
    evening = Evening(game, bots=1, seed=3)
    screens = {every: Screen(evening, evening.room.seats[0]) for every in (1, 3, 7)}
    for move in range(1, 211):
        if evening.play.is_over and not evening.console["can_undo"]:
            break
        is_undone = evening.console["can_undo"] and (evening.play.is_over or move % 5 < 2)
        evening.rule(do.Undo) if is_undone else evening.apply(*evening.any_move())
        for screen in (x for every, x in screens.items() if move % every == 0):
            screen.shows()
            pairs = zip(screen.lines, evening.play.story(0), strict=True)
            assert all(told.endswith(line["text"]) for line, told in pairs)
    assert sum(entry.command.kind == "undo" for entry in evening.log) > 5


def test_on_one_screen_the_bids_seem_to_run_as_far_for_two_skills_as_for_three():
    evening = Evening("john", "paper", sheets=(PLAIN, sheet("Kites", 1, ("A", "B", "C"))))
    prompts = views.private_view(evening.room, evening.room.host)["prompts"]
    assert [(len(x["choices"]) - 1, x["seems_up_to"]) for x in prompts] == [(10, 10), (7, 10)]
