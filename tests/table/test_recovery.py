"""What was acknowledged is never lost."""

import json
import signal
import sqlite3
from contextlib import closing

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.table import commands as do
from johnville.table.web import hub, store
from johnville.table.web.load import running_server
from johnville.table.web.store import Store

from support.table.rooms import sheet
from support.table.wire import Wire, server_thread


def state_of(client):
    play = client.catch_up().room["play"]
    return play, client.you, client.lines


@pytest.mark.usefixtures("hurried")
def test_after_kill_9_every_room_resumes_with_its_sealed_bids(tmp_path):
    with running_server(tmp_path, "--seed=1", "--pace=0") as (process, port), Wire(port) as wire:
        host = wire.host("john")
        ann, bo = wire.join(host.code, "Ann"), wire.join(host.code, "Bo")
        host.do(do.AddBot(name="Rex"))
        ann.do(do.WriteSheet(person=2, sheet=sheet("Kites")))
        host.do(do.Start())
        intern = wire.host("internville", "auto")
        intern.do(do.Start())
        for _ in range(3):
            prompt = intern.you["prompts"][0]
            intern.do(do.Answer(turn=intern.turn, seat=0, value=prompt["choices"][0]["value"]))
        bid = do.Answer(turn=0, seat=0, value=10)
        ann.do(bid, request="the bid")
        clients = [host, ann, bo, intern]
        before = [state_of(client) for client in clients[1:]]
        # The last word is acknowledged in the instant before the kill.
        other = wire.host("john", "paper")
        other.do(do.AddPlayer(name="Last word"))
        process.kill()
        assert process.wait() == -signal.SIGKILL

    with server_thread(tmp_path, seed=2) as wire:
        host, ann, bo, intern = (wire.client(x.code, x.token) for x in clients)
        assert [state_of(client) for client in (ann, bo, intern)] == before
        assert wire.client(other.code).room["seats"][0]["name"] == "Last word"
        assert ann.room["play"]["deciding"] == [1]
        ann.do(bid, request="the bid")
        bo.do(do.Answer(turn=0, seat=1, value=0))
        assert any(line["text"].startswith("The bids are 10, 0 and") for line in bo.lines)


def test_a_move_that_cannot_be_saved_is_neither_acknowledged_nor_kept(wire, monkeypatch):
    host = wire.host("john", "auto")
    wire.join(host.code, "Ann")
    host.do(do.Start())
    before, bid = state_of(host), do.Answer(turn=0, seat=0, value=3)

    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "append", full_disk)
        assert "could not be saved (database or disk is full)" in host.try_to(bid)
    assert state_of(host) == before
    host.do(bid)


@pytest.mark.usefixtures("hurried")
def test_a_room_that_does_not_replay_is_kept_and_spares_the_others(tmp_path):
    with server_thread(tmp_path) as wire:
        broken, sound = wire.host().code, wire.host().code
    with closing(sqlite3.connect(tmp_path / store.FILE_NAME)) as db, db:
        row = broken, json.dumps({"do": "from_the_future"})
        db.execute("INSERT INTO entries VALUES (?, 2, 0, NULL, NULL, ?)", row)
    with server_thread(tmp_path) as wire:
        assert "Its log is kept" in wire.request(f"/api/rooms/{broken}")[1]
        assert wire.client(sound).room["host"]["name"] == "Host"


def test_rooms_long_idle_are_deleted(tmp_path, monkeypatch):
    with server_thread(tmp_path) as wire:
        code = wire.host().code
    monkeypatch.setattr(hub, "IDLE_DAYS", 0)
    with closing(hub.Hub(Store(tmp_path), 0)) as later:
        assert code not in later


def test_a_store_in_use_from_a_later_release_or_damaged_is_refused_untouched(tmp_path):
    path = tmp_path / store.FILE_NAME
    with closing(Store(tmp_path)), pytest.raises(JohnvilleError, match="another server"):
        Store(tmp_path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, cause in ((path.read_bytes(), "schema 99"), (b"shopping list" * 20, "not a data")):
        path.write_bytes(content)
        with pytest.raises(JohnvilleError, match=cause):
            Store(tmp_path)
        assert path.read_bytes() == content
