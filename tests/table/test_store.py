"""Stored rooms through damage, a full disk and a later release."""

import json
import re
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.moves import CallTime, Expect
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.game import find_game
from johnville.table.live import hub
from johnville.table.rooms import commands as do
from johnville.table.rooms import limits
from johnville.table.rooms import scenarios as registry
from johnville.table.rooms.room import Room
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage.export import shared_games
from johnville.table.storage.journal import Journal
from johnville.table.storage.store import FILE_NAME, Row, Store

from support.table.rooms import HOST, Evening
from support.table.wire import server_thread

NEW_ROOM = {"game": "john", "way": "auto", "name": "Host"}


def alter(folder, sql):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute(sql)


@contextmanager
def no_file_can_grow():
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limit[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)


def test_on_a_full_disk_a_move_is_refused_and_the_game_waits(wire, caplog):
    host = wire.host("john", "auto")
    ann = wire.join(host.code, "Ann")
    host.do(do.Start())
    before, bid = (host.room, host.you, host.lines), do.Answer(turn=0, seat=0, value=3)
    with no_file_can_grow():
        refusals = [host.try_to(bid), host.try_to(bid), wire.request("/api/rooms", NEW_ROOM)[1]]
        refusals.append(ann.catch_up().latest["trouble"])
    assert all("the disk is full" in refusal for refusal in refusals)
    assert len(caplog.records) == 1
    assert (host.room, host.you, host.lines) == before
    host.do(bid)
    assert host.latest["trouble"] is None


def test_a_full_disk_rebuilds_a_room_once_and_not_for_each_refusal(wire, monkeypatch):
    host, other = wire.host(), wire.host()
    replayed, replay = [], Room.replay
    monkeypatch.setattr(Room, "replay", lambda *given: replayed.append(1) or replay(*given))
    with no_file_can_grow():
        refusals = [x.try_to(do.AddBot(name="Rex")) for _ in range(5) for x in (host, other)]
    assert all("could not be saved" in refusal for refusal in refusals)
    assert len(replayed) == 1


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("UPDATE entries SET entry = replace(entry, 'Ann', 'Anx')", "move 3 of 6 is damaged"),
        ("DELETE FROM entries WHERE number = 5", "moves are missing"),
    ],
)
def test_a_damaged_room_is_refused_and_spares_the_others(tmp_path, sql, cause):
    with closing(Store(tmp_path)) as store:
        Evening("john").save(store, "HURT")
    alter(tmp_path, sql)
    with closing(Store(tmp_path)) as store:
        Evening("john").save(store, "SOUND")
    with server_thread(tmp_path) as wire:
        assert cause in wire.request("/api/rooms/HURT")[1]
        assert wire.client("SOUND").room["host"]["name"] == "Host"


def test_a_file_in_use_from_a_later_release_or_cut_off_is_refused_untouched(tmp_path):
    path = tmp_path / FILE_NAME
    with closing(Store(tmp_path)), pytest.raises(JohnvilleError, match="running server"):
        Store(tmp_path)
    half = path.read_bytes()[: path.stat().st_size // 2]
    alter(tmp_path, "PRAGMA user_version = 99")
    for content, cause in (
        (path.read_bytes(), "schema 99"),
        (half, "cut off"),
        (b"no" * 99, "dam"),
    ):
        path.write_bytes(content)
        with pytest.raises(JohnvilleError, match=cause):
            Store(tmp_path)
        assert path.read_bytes() == content


@pytest.mark.parametrize("way", ["auto", "phones"])
def test_a_room_opens_whole_in_a_release_with_other_scenarios(game, way, tmp_path, monkeypatch):
    evening = Evening(game, way, humans=2, bots=1).play_out()
    evening.apply(HOST, do.NextGame())
    *others, dropped = evening.room.scenarios
    evening.apply(HOST, do.Configure(game=game, scenario=dropped))
    evening.apply(None, evening.room.beginning(1))
    for _ in range(12):
        evening.apply(*evening.any_move())
    played, left = evening.all_views(), {x: evening.room.scenarios[x] for x in others}
    monkeypatch.setattr(registry, "_shipped", lambda game: left)
    with closing(Store(tmp_path)) as store:
        evening.save(store, "ROOM")
        evening.room = Journal("ROOM", store, ScenarioRegistry()).room
    assert evening.all_views() == played
    evening.play_out().apply(HOST, do.NextGame())
    assert evening.room.scenario_name == others[0]


def test_a_room_is_refused_if_the_simulated_gm_would_now_play_it_otherwise(
    game, tmp_path, monkeypatch
):
    evening, play_seat = Evening(game, "auto", humans=2, bots=1).play_out(), BatchedState.play_seat

    def with_other_luck(tables, *move):
        tables.cores["dice"]["state"] += 1
        return play_seat(tables, *move)

    monkeypatch.setattr(BatchedState, "play_seat", with_other_luck)
    with closing(Store(tmp_path)) as store:
        evening.save(store, "ROOM")
        with pytest.raises(JohnvilleError, match="would not play its game as it was played"):
            Journal("ROOM", store, ScenarioRegistry())


@pytest.mark.parametrize("way", ["auto", "phones"])
def test_a_stored_room_names_no_part_of_the_engines_state(game, way):
    evening = Evening(game, way, humans=2, bots=1).play_out()
    stored = "".join(x.as_text() for x in evening.log if x.command["do"] != "begin")
    assert not re.search(r"\b(core|now|public|story|setup|voices|interns)[.\"]\w", stored)


def test_no_room_is_deleted_and_any_number_may_be_stored(tmp_path):
    lobby = Evening("john").log[:2]
    codes = [f"OLD{number}" for number in range(limits.MAX_ROOMS)]
    with closing(Store(tmp_path)) as store:
        store.commit([Row(code, n, x.as_text()) for code in codes for n, x in enumerate(lobby)])
    alter(tmp_path, "UPDATE rooms SET at = 0")
    with server_thread(tmp_path) as wire:
        new = wire.host().code
        assert wire.client("OLD0").room["host"]["name"] == "Host"
    with closing(Store(tmp_path)) as store:
        assert store.rooms == {*codes, new}


def test_an_empty_room_gives_up_its_place_in_memory_and_comes_back(wire, monkeypatch):
    monkeypatch.setattr(hub, "MAX_ROOMS", 2)
    watched = wire.host()
    answers = [json.loads(wire.request("/api/rooms", NEW_ROOM)[1]) for _ in range(3)]
    watched.do(do.AddBot(name="Rex"))
    first = wire.client(**answers[0])
    first.do(do.AddBot(name="Pip"))
    assert [seat["name"] for seat in first.room["seats"]] == ["Host", "Pip"]
    assert "2 rooms in use" in wire.request(f"/api/rooms/{answers[1]['code']}")[1]


def test_a_field_that_this_release_lacks_is_refused(tmp_path, caplog):
    evening = Evening("john", "auto").play_out()
    evening.apply(HOST, do.Share(person=HOST, agrees=True))
    texts = [entry.as_text() for entry in evening.log]
    renamings = {"DIGEST": ('"digest"', '"sum"'), "ENTRY": ('"request"', '"wish"')}
    with closing(Store(tmp_path)) as store:
        for code, names in renamings.items():
            changed = [text.replace(*names) for text in texts]
            assert changed != texts
            store.commit([Row(code, *numbered) for numbered in enumerate(changed)])
    assert not list(shared_games(find_game("john"), tmp_path))
    assert caplog.text.count("which this release lacks") == 2
    with server_thread(tmp_path) as wire:
        for code in renamings:
            assert "cannot be resumed" in wire.request(f"/api/rooms/{code}")[1]


def test_a_room_whose_count_is_lost_is_reported_by_an_export(tmp_path, caplog):
    with closing(Store(tmp_path)) as store:
        Evening("john").save(store, "HURT")
    alter(tmp_path, "UPDATE rooms SET room = 'HURX'")
    assert not list(shared_games(find_game("john"), tmp_path))
    assert "room HURT is left out" in caplog.text


@pytest.mark.parametrize("way", ["phones", "paper"])
def test_a_full_room_can_still_end_its_game_and_share_it(game, way, tmp_path, monkeypatch):
    evening = Evening(game, way)
    player = evening.room.seats[0].id
    monkeypatch.setattr(limits, "MAX_ENTRIES", len(evening.log))

    with closing(Store(tmp_path)) as store:
        evening.save(store, "ROOM")
        journal = Journal("ROOM", store, ScenarioRegistry())
        room, turn = journal.room, journal.room.play.turn
        with pytest.raises(JohnvilleError, match="full up"):
            journal.commit(HOST, do.Rule(turn=turn, move=Expect(length=5)))
        journal.commit(evening.actor(0), do.Share(person=player, agrees=True))
        monkeypatch.setattr(limits, "SPARE_ENTRIES", 0)
        journal.commit(HOST, do.Rule(turn=turn, move=CallTime()))
        journal.commit(evening.actor(0), do.Share(person=player, agrees=False))
    assert (room.play.game.is_over, room.people[player].shares) == (True, False)


def test_a_full_room_with_no_gm_plays_its_game_out(wire, monkeypatch):
    host = wire.host("john", "auto")
    ann = wire.join(host.code, "Ann")
    host.do(do.Start())
    monkeypatch.setattr(limits, "MAX_ENTRIES", 1)
    assert "full up" in ann.try_to(do.Heckle(text="Boo"))
    ann.do(do.Answer(turn=0, seat=1, value=0))


def test_a_room_near_its_limit_refuses_a_new_game_and_not_a_move(wire, monkeypatch):
    playing, waiting = wire.host("internville", "auto"), wire.host("internville", "auto")
    playing.do(do.Start())
    monkeypatch.setattr(limits, "MAX_ENTRIES_AT_START", 2)
    assert "Open a new one" in waiting.try_to(do.Start())
    playing.do(do.Answer(turn=0, seat=0, value=0))
