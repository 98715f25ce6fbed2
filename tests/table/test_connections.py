"""Connections that say nothing, or too little."""

import resource
import socket
import subprocess
import time
from contextlib import suppress
from functools import partial

from benchmarks.game_night.load import running_server
from johnville.table.rooms import commands as do
from johnville.table.rooms import limits
from johnville.table.web import server

from support.table.relay import Relay
from support.table.wire import Wire, server_thread

GET = b"GET /pages/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n"
UPGRADE = (
    b"GET /api/rooms/%s/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
    b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
OPENINGS = {
    "nothing": b"",
    "half a request": GET[:20],
    "half a body": b"POST /api/rooms HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
    "half a second request": GET + GET[:20],
    "no greeting": UPGRADE % b"ROOM",
}


def dial(wire, opening):
    link = wire.enter_context(socket.create_connection((server.LOOPBACK, wire.port), 3))
    link.sendall(opening)
    return link


def heard_until_closed(link):
    heard = b""
    with suppress(ConnectionResetError):
        while chunk := link.recv(4096):
            heard += chunk
    return heard


def test_a_connection_that_stalls_is_closed_and_a_quiet_player_stays(wire, monkeypatch, caplog):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.7)
    host = wire.host()
    for link in [dial(wire, opening) for opening in OPENINGS.values()]:
        heard_until_closed(link)
    host.do(do.AddBot(name="Rex"))
    assert not caplog.records


def test_more_silent_connections_than_files_keep_nobody_out(tmp_path, monkeypatch, capfd):
    few_files = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (256, 256))
    monkeypatch.setattr(subprocess, "Popen", partial(subprocess.Popen, preexec_fn=few_files))
    with running_server(tmp_path) as (_, port), Wire(port) as wire:
        host, started = wire.host(), time.monotonic()
        for opening in [b"", OPENINGS["no greeting"]] * 200:
            dial(wire, opening)
        wire.join(host.code, "Ann")
        host.do(do.AddBot(name="Rex"))
        # So it was not the clock that made space.
        assert time.monotonic() - started < limits.REQUEST_SECONDS
    assert "Too many open files" not in capfd.readouterr().err


def test_a_phone_that_has_vanished_is_pinged_and_let_go(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "_PING_SECONDS", 0.3)
    with server_thread(tmp_path) as wire:
        link = dial(wire, UPGRADE % wire.host().code.encode())
        assert b"101" in link.recv(4096)
        # The greeting `{}`, as a masked text frame.
        link.sendall(b"\x81\x82\0\0\0\0{}")
        assert b"keepalive ping timeout" in heard_until_closed(link)


def test_a_page_that_asks_for_beats_hears_them_in_a_quiet_room(wire, monkeypatch):
    monkeypatch.setattr(limits, "BEAT_SECONDS", 0.05)
    line = wire.socket(wire.host().code)
    line.send('{"beats": true}')
    assert [line.recv(5) for _ in range(4)].count("{}") == 3


def test_a_player_whose_line_goes_silent_is_shown_as_offline(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "_PING_SECONDS", 0.4)
    with server_thread(tmp_path) as wire, Relay(wire.port) as relay, Wire(relay.port) as far:
        host = wire.host()
        far.join(host.code, "Ann")
        assert host.catch_up().room["seats"][0]["online"]
        relay.silence()
        while host.room["seats"][0]["online"]:
            host.listen()
        relay.cut()
