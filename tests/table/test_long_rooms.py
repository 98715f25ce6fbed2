"""Long work in one room is done a slice at a time, and the other rooms play on."""

import asyncio
import json
import sqlite3
import threading
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed

from johnville.engine.errors import JohnvilleError
from johnville.engine.hosted import mending
from johnville.engine.moves import Description
from johnville.table.game.hosted import HostedPlay
from johnville.table.live import hub as hub_module
from johnville.table.live import slices
from johnville.table.live.hub import Hub, StoppingError, admit
from johnville.table.rooms import commands as do
from johnville.table.storage.journal import Replay
from johnville.table.storage.store import FILE_NAME, Row, Store
from johnville.table.web.connection import REFUSED

from support.table.rooms import HOST, Evening, ends_game
from support.table.wire import PATIENCE, Wire, server_thread


@pytest.fixture(autouse=True)
def one_step_a_slice(monkeypatch):
    """Then passes of the loop can be counted, and nothing needs timing."""
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)


def under_way(game="john"):
    evening = Evening(game, humans=3, seed=1)
    while len(evening.game.log) < 60 or len(evening.game.waiting) < 2:
        actor, command = evening.any_move()
        if not ends_game(command):
            evening.apply(actor, command)
    return evening


def first_scene_mended(play):
    first = next(x for x in play.game.log if isinstance(x.move, Description))
    move = first.move.model_copy(update={"text": "A lighthouse.", "things": None})
    return do.Mend(turn=play.turn, entry=first.number, move=move)


def store_rooms(folder, **logs):
    with closing(Store(folder)) as store:
        for code, log in logs.items():
            store.commit([Row(code, at, entry.as_text()) for at, entry in enumerate(log)])


def in_hub(folder, scene):
    async def run():
        with closing(Hub(Store(folder), 60, 0)) as hub:
            return await scene(hub)

    return asyncio.run(run())


async def passes(count):
    for _ in range(count):
        await asyncio.sleep(0)


async def slices_begun(hub):
    while not hub._slices._turn.locked():
        await asyncio.sleep(0.001)


@pytest.fixture
def entries_played(monkeypatch):
    """Awaits some work. Gives how many entries mends played again, and the most in one pass."""
    counts, play_again = [0], mending._play_again

    def counted(game, entry):
        counts[-1] += 1
        play_again(game, entry)

    async def during(work):
        counts[:] = [0]
        task = asyncio.ensure_future(work)
        while not task.done():
            counts.append(0)
            await asyncio.sleep(0)
        task.result()
        return sum(counts), max(counts)

    monkeypatch.setattr(mending, "_play_again", counted)
    return during


def test_other_rooms_play_and_resume_while_a_long_one_resumes(game, tmp_path):
    evening = under_way(game)
    store_rooms(tmp_path, LONG=evening.log, SHORT=evening.log[:3])

    async def scene(hub):
        short, long = (asyncio.create_task(hub.room(x)) for x in ("SHORT", "LONG"))
        await slices_begun(hub)
        live = hub.open_room(game, "auto")
        admit(live, "Ann")
        assert not hub.is_live("LONG")
        await short
        return (await long).room.play.game.events

    assert in_hub(tmp_path, scene) == evening.game.events


def test_jobs_take_turns_with_one_slice_in_a_pass_of_the_loop():
    done = []

    def job(name, length):
        for _ in range(length):
            done.append(name)
            yield
        return name

    async def scene():
        shared = slices.Slices()
        jobs = asyncio.gather(shared.run(job("long", 4)), shared.run(job("short", 2)))
        while not jobs.done():
            before = len(done)
            await passes(1)
            assert len(done) <= before + 1
        return jobs.result()

    assert asyncio.run(scene()) == ["long", "short"]
    assert done == ["long", "short", "long", "short", "long", "long"]


def test_phones_that_ask_at_once_share_one_room_even_if_the_first_gives_up(tmp_path, monkeypatch):
    store_rooms(tmp_path, LONG=under_way().log)
    replays = []
    monkeypatch.setattr(hub_module, "Replay", lambda *x: replays.append(x) or Replay(*x))

    async def scene(hub):
        first, *others = (asyncio.create_task(hub.room("LONG")) for _ in range(3))
        await slices_begun(hub)
        first.cancel()
        second, third = await asyncio.gather(*others)
        assert second is third is await hub.room("LONG")

    in_hub(tmp_path, scene)
    assert len(replays) == 1


@pytest.mark.parametrize("cause", ["is damaged in the file", "cannot replay it"])
def test_all_who_ask_for_a_damaged_room_are_told_and_the_rest_resume(tmp_path, cause):
    log = under_way().log
    store_rooms(tmp_path, GOOD=log, BAD=[*log[:40], log[0], *log[40:]])
    if "damaged" in cause:
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
            db.execute("UPDATE entries SET entry = '{}' WHERE room = 'BAD' AND number = 30")

    async def scene(hub):
        asks = (hub.room(code) for code in ("BAD", "BAD", "GOOD"))
        *refusals, good = await asyncio.gather(*asks, return_exceptions=True)
        assert [cause in str(x) for x in refusals] == [True, True]
        assert good.room.play
        with pytest.raises(JohnvilleError, match=cause):
            await hub.room("BAD")

    in_hub(tmp_path, scene)


def test_a_stop_meanwhile_ends_the_wait_and_loses_nothing(tmp_path):
    evening = under_way()
    store_rooms(tmp_path, LONG=evening.log)

    async def stopped(hub):
        asked = asyncio.create_task(hub.room("LONG"))
        await slices_begun(hub)
        hub.close()
        with pytest.raises(StoppingError):
            await asked
        assert not hub.is_live("LONG")

    async def resumed(hub):
        return (await hub.room("LONG")).room.play.game.events

    in_hub(tmp_path, stopped)
    assert in_hub(tmp_path, resumed) == evening.game.events


def test_pages_that_wait_when_the_server_stops_will_try_again(tmp_path, monkeypatch, capfd):
    store_rooms(tmp_path, BCDFG=under_way().log[:3])
    has_begun, answers = threading.Event(), []

    def endless(replay):
        while len(replay.texts) > 1:  # Not for a new room.
            has_begun.set()
            yield

    monkeypatch.setattr(Replay, "_steps", endless)
    with ExitStack() as outlasting:
        with server_thread(tmp_path) as wire:
            page = threading.Thread(target=lambda: answers.append(wire.request("/api/rooms/BCDFG")))
            page.start()
            assert has_begun.wait(PATIENCE)
            socket = outlasting.enter_context(Wire(wire.port)).socket("BCDFG")
            socket.send(json.dumps({"token": None}))
            wire.host().do(do.AddBot(name="Rex"))
        page.join()
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(PATIENCE)
    assert (answers[0][0], capfd.readouterr().err) == (503, "")
    assert closed.value.rcvd.code < REFUSED


def test_a_correction_is_worked_out_an_entry_at_a_time_and_so_is_its_replay(
    game, tmp_path, entries_played
):
    evening = under_way(game)
    store_rooms(tmp_path, LONG=evening.log)
    mend = first_scene_mended(evening.play)
    evening.apply(HOST, mend)

    async def corrected(hub):
        live = await hub.room("LONG")

        async def give():
            await live.prepare(HOST, mend)
            live.submit(HOST, mend)

        trial = live.slices.run(live.room.play.lost_by(mend.entry, mend.move))
        return [await entries_played(trial), await entries_played(give())]

    async def resumed(hub):
        counts = await entries_played(hub.room("LONG"))
        assert (await hub.room("LONG")).room.play.feed.lines == evening.play.feed.lines
        return counts

    for played, at_once in *in_hub(tmp_path, corrected), in_hub(tmp_path, resumed):
        assert played > 40
        assert at_once <= 2


def test_a_bid_that_is_sealed_while_a_correction_is_worked_out_is_kept():
    evening, plain = under_way(), under_way()
    mend, seat = evening.room.completed(first_scene_mended(evening.play)), evening.game.waiting[0]
    steps, before = evening.room.prepare(HOST, mend, is_stored=False), evening.all_views()
    for _ in range(20):
        next(steps)
    assert evening.all_views() == before
    for each in evening, plain:
        each.answer(seat, 0)
    list(steps)
    for each in evening, plain:
        each.apply(HOST, mend)
    assert seat not in evening.game.waiting
    assert evening.all_views() == plain.all_views()


def test_only_the_host_can_set_the_server_to_work_on_a_correction(monkeypatch):
    evening = under_way()
    monkeypatch.setattr(HostedPlay, "prepare_mend", None)
    assert not list(evening.room.prepare(2, first_scene_mended(evening.play), is_stored=False))
