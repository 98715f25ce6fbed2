"""What was acknowledged is never lost."""

import signal

import pytest

from johnville.table import commands as do
from johnville.table.web.load import running_server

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
