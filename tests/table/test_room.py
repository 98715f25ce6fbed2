"""Seats, the lobby, and whole games of random moves."""

from contextlib import closing

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.internville.hosted.moves import Job
from johnville.engine.john.hosted.moves import CloseDeed
from johnville.engine.moves import CallTime, Die, Scene
from johnville.table import views
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage.journal import Journal
from johnville.table.storage.store import Store

from support.table.rooms import HOST, Evening, sheet


@pytest.mark.parametrize("way", ["phones", "paper", "auto"])
@pytest.mark.parametrize("seed", range(3))
def test_any_game_ends_and_its_log_replays_to_the_same_screens(game, way, seed, tmp_path):
    rules = {"replacements": seed, "same_letter": seed == 1} if game == "internville" else {}
    evening = Evening(game, way, humans=1 + seed, bots=1 + 2 * seed, seed=seed, **rules)
    with closing(Store(tmp_path)) as store:
        evening.play_out().save(store, "ROOM")
        again = Journal("ROOM", store, ScenarioRegistry()).room
    played, recap = evening.all_views(), views.finished_games(evening.room)[-1].recap()
    evening.room = again
    assert evening.all_views() == played
    assert all(name in recap for name in evening.play.names)


@pytest.mark.parametrize(
    ("actor", "command", "refusal"),
    [
        (2, do.Answer(turn=0, seat=0, value=1), "moved on"),
        (3, do.Answer(turn=7, seat=1, value=1), "moved on"),
        (3, do.Answer(turn=0, seat=1, value=11), "not one of the choices"),
        (3, do.Answer(turn=0, seat=1), "not one of the choices"),
        (3, do.Answer(turn=0, seat=1, text="all of it"), "pick one"),
        (3, do.Answer(turn=0, seat=5, value=1), "no such seat"),
        (2, do.Answer(turn=0, seat=1, value=1), "not your seat"),
        (HOST, do.Answer(turn=0, seat=1, value=1), "not your seat"),
        (2, do.Rule(turn=0, move=CallTime()), "only the host"),
        (2, do.Kick(person=3), "only the host"),
        (2, do.StepAway(person=3, away=True), "not your seat"),
        (HOST, do.Rule(turn=3, move=CallTime()), "moved on"),
        (HOST, do.Rule(turn=0, move=Job(training="Baking")), "does not apply"),
        (HOST, do.Rule(turn=0, move=Die(face=6)), "does not apply"),
        (HOST, do.Kick(person=HOST), "host cannot"),
        (HOST, do.NextGame(), "not over"),
        (HOST, do.AddBot(name="Late"), "already begun"),
    ],
)
def test_a_move_out_of_place_is_refused_and_changes_nothing(actor, command, refusal):
    evening = Evening("john")
    evening.answer(0, 2)
    before = evening.all_views(), evening.game.states.tobytes()
    with pytest.raises(JohnvilleError, match=refusal):
        evening.apply(actor, command)
    assert (evening.all_views(), evening.game.states.tobytes()) == before


@pytest.mark.parametrize(
    ("message", "refusal"),
    [
        ({"do": "configure", "game": "chess"}, "unknown game"),
        ({"do": "configure", "game": "john", "scenario": "../mine.toml"}, "unknown scenario"),
        ({"do": "configure", "game": "john", "house_rules": {"scenario": "x"}}, "unknown house"),
        ({"do": "configure", "game": "john", "house_rules": {"nobody_bids": 3}}, "unknown value"),
        ({"do": "add_bot", "name": "HOST"}, "already called"),
        ({"do": "add_bot", "name": "x" * 25}, "at most 24"),
        ({"do": "add_bot", "name": "a\x1b[2J"}, "control character"),
        ({"do": "add_bot", "name": "\N{ZERO WIDTH SPACE}"}, "nothing to show"),
        ({"do": "add_player", "name": "Ann"}, "own phones"),
        ({"do": "begin", "seed": 1, "options": {}, "scenario": {}}, "unknown command"),
        ({"do": "ruling", "turn": 0}, "unknown command"),
        ({"do": ["start"]}, "unknown command"),
    ],
)
def test_the_lobby_refuses_bad_input(message, refusal):
    room = Room(do.Open(game="john", way="phones"))
    room.apply(None, do.Join(name="Host", token_hash=""))
    with pytest.raises(JohnvilleError, match=refusal):
        room.apply(HOST, do.parse(message))


def test_a_name_is_the_same_whatever_its_accents_case_or_stray_spaces():
    room = Room(do.Open(game="john", way="phones"))
    room.apply(None, do.Join(name=" " * 30 + "Zoe\N{COMBINING DIAERESIS}  Łęcka ", token_hash=""))
    assert room.host.name == "Zoë Łęcka"
    with pytest.raises(JohnvilleError, match="already called"):
        room.apply(None, do.Join(name="ZOË ŁĘCKA", token_hash=""))


def test_a_bot_minds_a_seat_and_gives_it_back(game):
    evening = Evening(game, "auto")
    bo = evening.room.seats[1]
    evening.apply(bo.id, do.StepAway(person=bo.id, away=True))
    with pytest.raises(JohnvilleError, match="Take it back"):
        evening.answer(1, 0)
    evening.let_bots_move()
    assert evening.game.waiting == [0]
    evening.apply(bo.id, do.StepAway(person=bo.id, away=False))
    while 1 not in evening.game.waiting:
        evening.apply(*evening.any_move())
    assert not evening.bots.is_due(evening.play)
    evening.answer(1, evening.game.offered(1)[0])


def test_a_latecomer_watches_until_given_a_bots_seat():
    evening = Evening("john", humans=1, bots=1)
    evening.apply(None, do.Join(name="Late", token_hash="late"))
    late = evening.room.people[4]
    assert evening.room.seat_of(late) is None
    with pytest.raises(JohnvilleError, match="no bot has that seat"):
        evening.apply(HOST, do.GiveSeat(person=late.id, seat=0))
    evening.apply(HOST, do.GiveSeat(person=late.id, seat=1))
    evening.answer_all(0, 1)
    assert evening.events("control")[0]["winner"] == evening.room.seat_of(late) == 1


def test_a_former_gm_is_seated_with_a_warning_that_lasts_for_that_game(game):
    evening = Evening(game, humans=2, bots=1)
    room, ann = evening.room, 2

    def warnings():
        return {x["name"]: x.get("warning") for x in views.public_view(room, ())["spectators"]}

    evening.apply(None, do.Join(name="Late", token_hash="late"))
    evening.apply(HOST, do.HandOver(person=ann))
    warning = f"Host was the {room.game.gm}, and has seen the players' secrets."
    assert warnings() == {"Host": warning, "Late": None}
    evening.apply(ann, do.GiveSeat(person=HOST, seat=0))
    assert evening.play.story(1)[-1] == evening.replayed().play.story(None)[-1] == warning

    evening.apply(ann, do.Rule(turn=evening.play.turn, move=CallTime()))
    evening.apply(ann, do.NextGame())
    evening.apply(None, room.beginning(1))
    assert not room.warning_of(room.people[HOST])


def test_a_gm_who_left_the_chair_in_the_lobby_has_read_the_written_sheets():
    room = Room(do.Open(game="john", way="phones"))
    for name in "Host", *"ABCDEFGH", "Next":
        room.apply(None, do.Join(name=name, token_hash=name))
    room.apply(2, do.WriteSheet(person=2, sheet=sheet("Kites")))
    room.apply(HOST, do.HandOver(person=10))
    room.apply(None, room.beginning(0))
    [watching] = views.public_view(room, ())["spectators"]
    assert watching["warning"].startswith("Host was the GM")


@pytest.mark.parametrize("way", ["phones", "paper"])
def test_the_winner_is_offered_the_chair_and_the_gm_takes_a_seat(way):
    evening = Evening("john", way)
    room, (ann, bo) = evening.room, evening.room.seats
    evening.answer_all(1, 0)
    evening.rule(Scene)
    evening.rule(CloseDeed, fulfilled=[1], time_called=True)
    last_turn = evening.play.turn
    evening.apply(HOST, do.NextGame())
    with pytest.raises(JohnvilleError, match="not on offer"):
        evening.apply(evening.actor(0), do.TakeChair(person=ann.id, accept=True))
    evening.apply(evening.actor(1), do.TakeChair(person=bo.id, accept=True))
    assert (room.host.name, [x.name for x in room.seats]) == ("Bo", ["Ann", "Host"])
    evening.apply(None, room.beginning(1))
    assert evening.play.turn > last_turn


def test_the_lobby_changes_the_way_of_playing_and_everybody_keeps_a_place():
    room = Room(do.Open(game="john", way="auto"))
    for name in ("Host", "Ann"):
        room.apply(None, do.Join(name=name, token_hash=name))
    seated = {}
    for way in ("phones", "paper", "auto"):
        room.apply(HOST, do.SetWay(way=way))
        seated[way] = [(x.name, x.kind) for x in room.seats]
    assert seated == {
        "phones": [("Ann", "phone")],
        "paper": [("Ann", "paper")],
        "auto": [("Ann", "phone"), ("Host", "phone")],
    }
    room.apply(HOST, do.SetWay(way="phones"))
    for number in range(7):
        room.apply(HOST, do.AddBot(name=f"Bot {number}"))
    with pytest.raises(JohnvilleError, match="every seat is taken"):
        room.apply(HOST, do.SetWay(way="auto"))


def test_a_game_with_no_gm_offers_no_chair_though_a_stored_one_was_taken():
    evening = Evening("john", "auto", humans=1, bots=1).play_out()
    room, taking = evening.room, do.TakeChair(person=HOST, accept=True)
    evening.apply(HOST, do.NextGame())
    assert views.public_view(room, ())["lobby"]["chair_offers"] == []
    with pytest.raises(JohnvilleError, match="no chair"):
        evening.apply(HOST, taking)
    room.replay(HOST, taking)
    assert room.way == "phones"


def test_a_change_of_settings_leaves_the_others_unless_it_changes_the_game():
    settings = do.Configure(game="john", timer=10, house_rules={"open_willpower": True})
    settings = do.ChangeSettings(house_rules={"death_forfeits": True}).made_to(settings)
    assert (settings.timer, [*settings.house_rules]) == (10, ["open_willpower", "death_forfeits"])
    changed = do.ChangeSettings(changes={"game": "internville"}).made_to(settings)
    assert changed == do.Configure(game="internville", timer=10)
