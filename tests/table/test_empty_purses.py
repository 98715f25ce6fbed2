"""A Voice with no Willpower is bid for, and the others cannot tell."""

import asyncio
import random
import statistics
from collections import Counter

import pytest

from johnville.engine.john.hosted.moves import CloseDeed
from johnville.engine.moves import Scene
from johnville.table.live import empty_purses
from johnville.table.live.presence import Presence
from johnville.table.rooms import commands as do

from support.table.rooms import Evening, sheet

THREE_SKILLS = sheet("Kites", 1, ("A", "B", "C"))


def after_ann_spends_seven(wire, written, **house_rules):
    host = wire.host()
    ann, bo = (wire.join(host.code, name) for name in ("Ann", "Bo"))
    ann.do(do.WriteSheet(person=2, sheet=written))
    host.do(do.Configure(game="john", house_rules=house_rules))
    host.do(do.Start())
    ann.do(do.Answer(turn=0, seat=0, value=7))
    bo.do(do.Answer(turn=0, seat=1, value=0))
    host.do(do.Rule(turn=host.catch_up().turn, move=Scene()))
    return host, ann, bo


def call_a_test(host):
    host.do(do.Rule(turn=host.turn, move=CloseDeed(hurt=True)))


def test_the_others_see_the_same_until_the_bid_comes_and_it_waits_for_the_phone(wire):
    seen = []
    for written in (sheet("Kites"), THREE_SKILLS):
        host, ann, bo = after_ann_spends_seven(wire, written)
        ann.socket.close()
        while host.room["seats"][0]["online"]:
            host.listen()
        call_a_test(host)
        with pytest.raises(TimeoutError):
            host.socket.recv(0.3)
        seen.append(bo.catch_up().room["play"])
    assert seen[0] == seen[1]
    assert seen[0]["deciding"] == [0, 1]
    ann = wire.client(ann.code, ann.token)
    assert (ann.you["prompts"], "0 is bid for you" in ann.you["cue"]) == ([], True)
    while bo.room["play"]["deciding"] != [1]:
        bo.listen()


def test_a_purse_that_all_know_to_be_empty_keeps_nobody_waiting(wire):
    host, ann, _ = after_ann_spends_seven(wire, THREE_SKILLS, open_willpower=True)
    ann.socket.close()
    while host.room["seats"][0]["online"]:
        host.listen()
    call_a_test(host)
    while host.room["play"]["deciding"] != [1]:
        host.listen()


def test_the_bid_takes_as_long_as_that_player_does(monkeypatch):
    evening, clock, delays = Evening("john", sheets=[THREE_SKILLS]), Counter(), []
    monkeypatch.setattr(empty_purses, "time", type("", (), {"monotonic": lambda: clock["now"]}))
    monkeypatch.setattr(random, "Random", lambda kind=random.Random: kind(0))

    async def play():
        purses = empty_purses.EmptyPurses(lambda: evening.room, Presence(), print)
        purses.keep_up()
        for seat, bid, clock["now"] in ((1, 0, 1), (0, 7, 12)):
            purses.note(evening.actor(seat), do.Answer(turn=0, seat=seat, value=bid))
            evening.answer(seat, bid)
        evening.rule(Scene)
        evening.rule(CloseDeed, hurt=True)
        loop = asyncio.get_running_loop()
        later = loop.call_later
        loop.call_later = lambda delay, *call: delays.append(delay) or later(delay, *call)
        for _ in range(200):
            purses.keep_up()
            purses.close()

    asyncio.run(play())
    assert statistics.median(delays) == pytest.approx(12, rel=0.1)
    assert len({*delays}) == 200
