"""The server's doors and limits."""

import json
import mimetypes
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from johnville.engine.files import shipped
from johnville.envs.config import Config
from johnville.table.live import hub
from johnville.table.rooms import commands as do
from johnville.table.rooms import limits
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.web.app import PAGES
from johnville.table.web.connection import UNKNOWN_TOKEN
from johnville.table.web.server import lan_addresses, listen

from support.table.wire import server_thread

NEW_ROOM = {"game": "john", "way": "auto", "name": "Host"}


def closing_code(action):
    try:
        for _ in range(20):
            action()
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_only_loopback_is_served_unless_asked():
    with listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20"]
    assert lan_addresses(found) == ["192.168.1.20", "172.17.0.1"]


def test_another_sites_page_is_refused(wire):
    code, elsewhere = wire.host().code, "http://elsewhere.example"
    assert wire.request("/api/rooms", NEW_ROOM, Origin=wire.url)[0] == 200
    assert wire.request("/api/rooms", NEW_ROOM, Origin=elsewhere)[0] == 403
    assert wire.request("/", Host="elsewhere.example", Origin=elsewhere)[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        wire.socket(code, origin=elsewhere)


def test_a_room_code_alone_claims_no_seat_and_makes_no_move(wire):
    host = wire.host("john", "auto")
    status, text = wire.request(f"/api/rooms/{host.code}/people", {"name": "host"})
    assert (status, "already called" in text) == (400, True)
    assert "Spectators cannot" in wire.client(host.code).try_to(do.AddBot(name="Rex"))
    assert closing_code(lambda: wire.client(host.code, host.code)) == UNKNOWN_TOKEN
    assert "Only the host" in wire.join(host.code, "Ann").try_to(do.Start())
    assert "once the game is over" in wire.request(f"/api/rooms/{host.code}/recap.txt")[1]


def test_a_kicked_player_loses_their_token_and_a_bot_plays_on(wire):
    host = wire.host("john", "auto")
    ann = wire.join(host.code, "Ann")
    host.do(do.Start())
    host.do(do.Kick(person=ann.you["id"]))
    assert host.room["play"]["deciding"] == [0]
    assert closing_code(ann.listen) == UNKNOWN_TOKEN
    assert closing_code(lambda: wire.client(ann.code, ann.token)) == UNKNOWN_TOKEN


def test_a_message_sent_twice_is_done_once(wire):
    host = wire.host()
    for name in ("Rex", "Pip"):
        host.do(do.AddBot(name=name), request="same")
    assert len(host.room["seats"]) == 1


def test_the_timer_bids_nothing_for_those_who_are_late(wire):
    host = wire.host("john", "auto")
    wire.join(host.code, "Ann")
    host.do(do.Configure(game="john", timer=1))
    host.do(do.Start())
    host.do(do.Answer(turn=0, seat=0, value=2))
    assert 0 < host.latest["seconds_left"] <= 1
    while host.turn == 0:
        host.listen()
    told = [line["text"] for line in host.lines]
    assert {"Time is up for Ann.", "The bids are 2 and 0. Host takes control."} <= {*told}


@pytest.mark.parametrize(
    "text", ["", "[]", "{", '{"do": "start"}', '{"id": "\\ud800"}', "[" * 3000]
)
def test_a_malformed_message_gets_a_reply_and_the_line_stays_open(wire, text):
    host = wire.host()
    host.socket.send(text)
    assert host.listen()["replies"][0]["error"]
    host.do(do.AddBot(name="Rex"))


def test_sizes_are_limited(wire):
    host, too_long = wire.host(), "x" * limits.MAX_MESSAGE_BYTES
    assert "too long" in wire.request("/api/rooms", {**NEW_ROOM, "name": too_long})[1]
    assert "at most 240" in host.try_to({"do": "heckle", "text": "x" * 241})
    host.socket.send(json.dumps({"id": "1", "do": "heckle", "text": too_long}))
    assert closing_code(host.listen) == 1009


def test_rates_and_rooms_are_limited(wire, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(6, 0))
    monkeypatch.setattr(hub, "MAX_ROOMS", 1)
    host = wire.host("internville", "auto")
    assert "already has 1 rooms in use" in wire.request("/api/rooms", NEW_ROOM)[1]
    host.do(do.Start())
    refusals = [host.try_to(do.Heckle(text="Boo")) for _ in range(6)]
    assert refusals[:4] == [None, None, None, "Give the others a moment."]
    assert "Too many messages" in refusals[-1]
    guesses = [wire.request("/api/rooms/AAAAA")[1] for _ in range(limits.DOOR_KNOCKS.burst + 5)]
    assert ("No room" in guesses[0], "Too many tries" in guesses[-1]) == (True, True)


def test_a_hosts_own_scenario_leads_the_menu_and_its_game_outlives_the_file(tmp_path):
    path = tmp_path / "mine.toml"
    text = shipped("john", "scenario")["tiny"].read_text().replace("Five to Closing", "Zürich")
    path.write_text(text.replace("[options]", '[options]\nsheets = "chosen"'), encoding="utf-8")
    with server_thread(
        tmp_path, registry=ScenarioRegistry([Config.of("john", {"scenario": path})])
    ) as wire:
        host = wire.host()
        assert host.room["lobby"]["settings"]["scenario"] == "Zürich"
        assert host.room["lobby"]["house_rules"][0]["usual"] is True
        assert "Unknown scenario" in host.try_to(
            {"do": "configure", "game": "john", "scenario": "mine.toml"}
        )
        wire.join(host.code, "Ann")
        host.do(do.AddBot(name="Rex"))
        host.do(do.Configure(game="john", scenario="Zürich"))
        host.do(do.Start())
        assert "corner shop" in host.lines[0]["text"]
        assert {*dict(host.you["cards"][0]["facts"])["Skills"].split(", ")} == {
            "Charm",
            "Haste",
            "Reach",
        }
    with server_thread(tmp_path) as wire:
        assert wire.client(host.code, host.token).lines == host.lines


def test_the_pages_have_their_types_whatever_the_system_says(tmp_path, monkeypatch):
    right = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
    right[".svg"] = "image/svg+xml"
    mimetypes.init()
    for suffix in right:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    with server_thread(tmp_path) as wire:
        for path in {x.suffix: x for x in PAGES.rglob("*.*")}.values():
            address = f"{wire.url}/pages/{path.relative_to(PAGES)}"
            with build_opener(ProxyHandler({})).open(address) as page:
                assert page.headers.get_content_type() == right[path.suffix]
