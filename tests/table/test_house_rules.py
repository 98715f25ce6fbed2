"""House rules and powers that only a human GM or Boss has."""

import json
from collections import Counter

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.internville import state
from johnville.engine.internville.hosted.moves import CloseEncounter, Encounter, Job
from johnville.engine.john.hosted.moves import CallTest, CloseDeed, Recount, Roll
from johnville.engine.john.state import BIDDING
from johnville.engine.moves import Answer, CallTime, Declare, NotHere, Scene
from johnville.table import views
from johnville.table.bots.briefing import question_for
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room
from johnville.table.storage.entries import Entry

from support.table.rooms import HOST, Evening, sheet

THREE = sheet("Naps", 1, Heists=2, Moon=3), sheet("Arson", 3, naps=1)
SCENES = ["A ferry with a cook, a piano, a goat, a pie and a van.", "A bank, a guard and a dog."]


def with_three_each():
    evening = Evening("john", sheets=THREE, obsession_per_level=True)
    evening.answer_all(1, 0)
    evening.rule(Scene)
    return evening


def points(evening):
    return [evening.sheet(seat).points for seat in (0, 1)]


def test_every_voice_has_one_obsession_for_each_level_written_or_dealt():
    evening = Evening("john", sheets=THREE, bots=3, obsession_per_level=True)
    sheets = [each.obsessions for each in evening.game.sheets]
    assert all([x.level for x in each] == [1, 2, 3] for each in sheets)
    assert [x.name for x in sheets[1]][::2] == ["naps", "Arson"]
    assert all(x.name in json.dumps(evening.view_of(evening.room.seats[0])) for x in sheets[0])
    assert "Heists" not in json.dumps(evening.view_of(evening.room.seats[1]))
    assert len(Evening("john", sheets=THREE).game.sheets[0].obsessions) == 1


def test_each_scores_its_level_and_any_of_the_active_voices_calls_a_test():
    evening = with_three_each()
    evening.rule(CloseDeed, fulfilled_3=[1])
    assert (points(evening), evening.game.waiting) == ([0, 3], [0])
    evening.rule(CloseDeed, fulfilled_2=[0], fulfilled_3=[1])
    assert (points(evening), evening.game.phase) == ([2, 6], BIDDING)
    evening.answer_all(1, 0)
    evening.rule(CloseDeed, fulfilled=[0], fulfilled_3=[0], time_called=True)
    evening.rule(Recount, seat=0, slot=1, change=1)
    outcome = evening.play.presenter.outcome()
    assert (points(evening), outcome["title"]) == ([8, 7], "Ann wins")
    assert outcome["scores"][1]["working"][-1] == "1 + 0 + 6 = 7 points"
    assert all(name in json.dumps(outcome["scores"][0]) for name in ("Naps", "Heists", "Moon"))


def test_a_players_screen_does_not_tell_which_level_a_bot_pursues():
    def seen_after(slot):
        evening = Evening("john", humans=1, bots=1, obsession_per_level=True)
        evening.apply(None, do.BotMove(move=Answer(seat=1, choice=1)))
        evening.answer(0, 0)
        evening.rule(Scene)
        evening.apply(None, do.BotMove(move=Declare(seat=1, aim="step", slot=slot)))
        evening.rule(CallTest)
        return evening.view_of(evening.room.seats[0])

    assert seen_after(0) == seen_after(2)


def test_a_second_obsession_cannot_be_marked_in_an_ordinary_game():
    evening = Evening("john")
    with pytest.raises(JohnvilleError, match="that many obsessions"):
        evening.rule(Recount, seat=0, slot=1, change=1)


def bots_evening(seed):
    """Under a GM who lets every deed work, and marks what the whisper says."""
    evening = Evening("john", humans=0, bots=2, seed=seed, obsession_per_level=True)
    while evening.game.deeds < 14 and not evening.game.is_over:
        evening.let_bots_move()
        legal = {type(ruling): ruling for ruling in evening.game.legal()}
        if CloseDeed in legal and evening.game.notes.declared.aim != "ask":
            evening.apply(HOST, do.Rule(turn=evening.play.turn, move=legal[CloseDeed]))
        else:
            evening.rule(Scene, text=evening.chance.choice(SCENES))
    return evening


def test_bots_choose_among_their_obsessions_and_score_each_after_all_its_steps():
    scored = Counter()
    for seed in range(6):
        game = bots_evening(seed).game
        moves = (entry.move for entry in game.log)
        steps = Counter(
            (x.seat, x.slot) for x in moves if isinstance(x, Declare) and x.aim == "step"
        )
        for seat, own in enumerate(game.sheets):
            for slot, (step, times) in enumerate(game.pursuits(seat)):
                if own.numbers[slot] != game.sheets[1 - seat].numbers[slot]:
                    assert steps[seat, slot] == times * step.level + step.steps_done
                scored[step.level] += times
    assert all(scored[level] for level in (1, 2, 3))


def test_a_bot_turns_to_another_obsession_when_its_step_is_refused():
    evening = Evening("john", humans=1, bots=1, obsession_per_level=True)
    evening.apply(None, do.BotMove(move=Answer(seat=1, choice=1)))
    evening.answer(0, 0)
    evening.rule(Scene, text=SCENES[0])
    first = evening.play.bot_for(1).idea(1).move
    evening.apply(None, do.BotMove(move=first.model_copy(update={"aim": "step"})))
    assert evening.game.sheets[1].obsessions[first.slot].name in evening.whisper()
    evening.rule(NotHere)
    slot = evening.play.bot_for(1).idea(1).move.slot
    assert slot != first.slot
    told_to_a_model = " ".join(question_for(evening.play, 1)[0].sheet)
    assert evening.game.sheets[1].obsessions[slot].name in told_to_a_model


@pytest.mark.parametrize("when", ["scene", "deed", "spend", "rolled"])
def test_the_gm_calls_a_test_at_any_stage(when):
    evening = Evening("john", sheets=THREE)
    evening.answer_all(1, 0)
    steps = [
        lambda: evening.rule(Scene),
        lambda: evening.rule(Roll, skilled=True),
        lambda: evening.answer(0, 2),
    ]
    for step in steps[: ["scene", "deed", "spend", "rolled"].index(when)]:
        step()
    evening.rule(CallTest)
    assert "The GM calls a test for control." in evening.play.story(None)
    evening.answer_all(0, 1)
    assert (evening.game.active, evening.sheet(0).willpower) == (1, 7 if when == "rolled" else 9)


def lobby(game="john", way="phones"):
    room = Room(do.Open(game=game, way=way))
    for name in ("Gil", "Ann", "Bo"):
        room.apply(None, do.Join(name=name, token_hash=name))
    return room


def test_the_gm_sees_a_sheet_changes_a_level_and_sends_it_back():
    room = lobby()
    gil, ann, bo = room.people.values()
    room.apply(ann.id, do.WriteSheet(person=ann.id, sheet=THREE[0]))
    room.apply(gil.id, do.SetLevel(person=ann.id, old=1, new=3))
    assert [(x.name, x.level) for x in ann.sheet.obsessions][::2] == [("Naps", 3), ("Moon", 1)]
    with pytest.raises(JohnvilleError, match="only the host"):
        room.apply(bo.id, do.SendBack(person=ann.id))
    room.apply(gil.id, do.SendBack(person=ann.id, note="Too easy"))
    seen = [json.dumps(views.private_view(room, x)) for x in (gil, ann, bo)]
    assert [("Naps" in x, "Too easy" in x) for x in seen] == [(1, 1), (1, 1), (0, 0)]
    assert "Naps" not in json.dumps(views.public_view(room, ()))
    room.apply(None, room.beginning(0))
    assert room.play.game.view(0).sheet.obsession != "Naps"


@pytest.mark.parametrize(("way", "usual"), [("phones", "choice"), ("auto", "strike")])
def test_a_human_boss_offers_the_books_choice_by_default(way, usual):
    room = lobby("internville", way)
    menu = {x["key"]: x["usual"] for x in views.public_view(room, ())["lobby"]["house_rules"]}
    assert menu["untrained_setback"] == room.beginning(0).options["untrained_setback"] == usual


def test_a_room_that_the_release_stored_keeps_its_strike():
    room = Entry(None, {"do": "open", "game": "internville", "way": "paper"}, format=1).opened()
    assert room.config_for(2).options.untrained_setback == "strike"
    shown = views.public_view(room, ())["lobby"]["settings"]["house_rules"]
    assert shown == {"untrained_setback": "strike"}


def in_an_encounter(**house_rules):
    evening = Evening("internville", humans=1, bots=1, **house_rules)
    for secret in ("Kites", "Opera"):
        evening.let_bots_move()
        evening.answer(0, secret)
    evening.rule(Encounter)
    return evening


def results(evening):
    return [x["label"] for x in evening.console["controls"] if x["place"] == "results"]


def test_an_encounter_can_be_ended_while_bots_bid_to_go_first():
    evening = in_an_encounter()
    assert (evening.game.phase, evening.play.due_bots()) == (state.INITIATIVE, [1])
    assert results(evening) == ["Overcome", "Avoided", "Lost"]
    evening.tap("Avoided")
    assert (evening.game.phase, results(evening)) == (state.READY, [])


def test_ending_an_encounter_does_not_spare_a_setback():
    evening = in_an_encounter(initiative="cycle")
    evening.load_dice(3)
    evening.rule(Job, training="Darts")
    evening.rule(CloseEncounter, result="overcome")
    assert not evening.events("result")
    evening.answer(0, state.WEAKNESS)
    assert evening.game.view(None).interns[0].weaknesses == ["Darts"]
    assert (evening.events("result")[0]["result"], evening.game.phase) == ("overcome", state.READY)


def test_bots_that_all_hang_back_wait_for_the_boss():
    evening = Evening("internville", humans=0, bots=2, initiative="cycle")
    evening.let_bots_move()
    evening.rule(Encounter)
    for seat in (0, 1):
        evening.apply(None, do.BotMove(move=Declare(seat=seat, aim="hang_back")))
    assert not evening.bots.is_due(evening.play)
    assert evening.console["title"] == "Everyone has hung back"
    assert results(evening)


@pytest.mark.parametrize("way", ["phones", "auto"])
def test_growth_shows_no_strikes(way):
    evening = Evening("internville", way, mode="growth")
    while not (evening.game.is_over or len(evening.events("job")) > 2):
        evening.apply(*evening.any_move())
    cards = [evening.play.presenter.board(), evening.play.presenter.own_card(0)]
    if way == "phones":
        cards += [evening.play.presenter.secret_cards(), evening.corrections.sheets()]
        evening.rule(CallTime)
    assert "Strike" not in json.dumps([cards, evening.play_out().play.presenter.outcome()])
