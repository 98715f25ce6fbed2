"""What was acknowledged is never lost."""

import json
import shutil
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from benchmarks.game_night.load import running_server
from johnville.engine.errors import JohnvilleError
from johnville.table.rooms import commands as do
from johnville.table.storage.store import FILE_NAME, TALLY_NAME, Row, Store, StoreError

from support.table.rooms import sheet
from support.table.wire import Wire, server_thread

LOG_NAME = f"{FILE_NAME}-wal"
LOG_HEADER, FRAME = 32, 24 + 4096
MOVES = 12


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


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_server_leaves_every_move_in_the_main_file(tmp_path, stop, request):
    # Under nohup, the server would inherit a signal that is ignored.
    before = signal.signal(stop, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(stop, before))
    with running_server(tmp_path) as (process, port), Wire(port) as wire:
        code = wire.host().code
        process.send_signal(stop)
        assert process.wait(20) == 0
    assert {path.name for path in tmp_path.iterdir()} == {FILE_NAME, TALLY_NAME}
    with closing(Store(tmp_path)) as store:
        assert len(store.texts(code)) == 2


def test_a_commit_waits_for_the_disk(tmp_path):
    with closing(Store(tmp_path)) as store:
        assert store._query("PRAGMA synchronous") == [(2,)]


class SlowDisk:
    """Holds each commit until it is let through."""

    def __init__(self, monkeypatch):
        self.is_open, self.is_busy = threading.Event(), threading.Event()
        self.groups, self.fails, commit = [], False, Store.commit
        self.is_open.set()

        def held(store, rows):
            self.is_busy.set()
            assert self.is_open.wait(20)
            self.groups.append(len(rows))
            if self.fails:
                self.fails = False
                raise StoreError("the disk is failing")
            commit(store, rows)

        monkeypatch.setattr(Store, "commit", held)

    def hold(self):
        self.groups.clear()
        self.is_busy.clear()
        self.is_open.clear()


@pytest.fixture
def disk(monkeypatch):
    return SlowDisk(monkeypatch)


def send(client, command, request):
    client.socket.send(json.dumps({"id": request, **command.as_message()}))


def replies_to(client, count):
    replies = []
    while len(replies) < count:
        replies += client.listen()["replies"]
    return {reply["id"]: reply["error"] for reply in replies}


def assert_silent(*clients):
    for client in clients:
        with pytest.raises(TimeoutError):
            client.socket.recv(0.1)


def test_a_move_is_told_only_once_on_disk_and_rooms_share_a_commit(disk, wire):
    first, second, third, bystander = (wire.host() for _ in range(4))
    screen = wire.client(first.code)
    first.catch_up()
    disk.hold()
    send(first, do.AddBot(name="Rex"), "a")
    assert disk.is_busy.wait(20)
    for host in (second, third):
        send(host, do.AddBot(name="Rex"), "a")
    with ThreadPoolExecutor() as pool:
        joining = pool.submit(wire.request, f"/api/rooms/{third.code}/people", {"name": "Ann"})
        assert_silent(first, screen, second, third)
        assert not joining.done()
        bystander.catch_up()
        disk.is_open.set()
    assert [replies_to(host, 1) for host in (first, second, third)] == [{"a": None}] * 3
    assert screen.listen()["room"]["seats"][0]["name"] == "Rex"
    assert (joining.result()[0], disk.groups) == (200, [1, 3])


def test_a_failed_commit_takes_back_the_moves_that_built_on_it(disk, hurried, tmp_path):
    with server_thread(tmp_path) as wire:
        host = wire.host()
        disk.hold()
        disk.fails = True
        send(host, do.AddBot(name="Rex"), "a")
        assert disk.is_busy.wait(20)
        send(host, do.AddBot(name="Pip"), "b")
        assert_silent(host)
        disk.is_open.set()
        assert all("could not be saved" in error for error in replies_to(host, 2).values())
        assert not any(json.loads(heard)["room"]["seats"] for heard in host.heard)
        host.do(do.AddBot(name="Pip"), request="b")
    with server_thread(tmp_path) as wire:
        assert [seat["name"] for seat in wire.client(host.code).room["seats"]] == ["Pip"]


@pytest.fixture(params=["this release", "0.1.0"])
def killed(request, tmp_path):
    """A folder as `kill -9` leaves it, with every move in the log. Release 0.1.0 kept no tally."""
    with closing(Store(tmp_path / "running")) as store:
        for number in range(MOVES):
            store.commit([Row("ROOM", number, "{}")])
        folder = shutil.copytree(tmp_path / "running", tmp_path / "killed")
    if request.param == "0.1.0":
        (folder / TALLY_NAME).unlink()
    return folder


def moves_in(folder, **options):
    with closing(Store(folder, **options)) as store:
        return len(store.texts("ROOM"))


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 0x10]) + content[at + 1 :]


def test_a_flipped_bit_anywhere_in_the_log_is_reported_and_nothing_is_touched(killed):
    log = killed / LOG_NAME
    sound, main = log.read_bytes(), (killed / FILE_NAME).read_bytes()
    frames = LOG_HEADER, LOG_HEADER + 9 * FRAME, len(sound) - FRAME
    in_frames = [start + at for start in frames for at in (*range(3, 24, 4), 2000)]
    for at in [*range(3, LOG_HEADER, 4), *in_frames]:
        log.write_bytes(flipped(sound, at))
        with pytest.raises(JohnvilleError, match="--salvage"):
            Store(killed)
        assert (log.read_bytes(), (killed / FILE_NAME).read_bytes()) == (flipped(sound, at), main)
    log.write_bytes(sound)
    assert moves_in(killed) == MOVES


def test_salvage_goes_on_with_the_moves_before_the_damage_and_keeps_a_copy(killed):
    log = killed / LOG_NAME
    damaged = flipped(log.read_bytes(), log.stat().st_size // 2)
    log.write_bytes(damaged)
    assert 0 < moves_in(killed, salvage=True) == moves_in(killed) < MOVES
    assert [x.read_bytes() for x in killed.glob(f"damaged-*/{LOG_NAME}")] == [damaged]


def test_a_log_beside_an_emptied_file_is_kept(killed):
    (killed / FILE_NAME).write_bytes(b"")
    with pytest.raises(JohnvilleError, match="it is empty"):
        Store(killed)
    assert (killed / LOG_NAME).stat().st_size


@pytest.mark.parametrize("killed", ["this release"], indirect=True)
def test_a_log_that_is_cut_off_or_gone_is_reported(killed):
    log = killed / LOG_NAME
    log.write_bytes(log.read_bytes()[:-FRAME])
    with pytest.raises(JohnvilleError, match=f"only {MOVES - 1} of its {MOVES} saved moves"):
        Store(killed)
    log.unlink()
    with pytest.raises(JohnvilleError, match=f"only 0 of its {MOVES}"):
        Store(killed)


@pytest.mark.parametrize("killed", ["this release"], indirect=True)
def test_a_commit_that_a_power_cut_tore_is_no_damage(killed):
    log = killed / LOG_NAME
    log.write_bytes(flipped(log.read_bytes(), log.stat().st_size - FRAME - 100))
    (killed / TALLY_NAME).write_bytes((MOVES - 1).to_bytes(8))
    assert moves_in(killed) == MOVES - 1


def test_a_reused_log_with_old_frames_at_its_end_is_no_damage(killed, tmp_path):
    with closing(sqlite3.connect(killed / FILE_NAME, isolation_level=None)) as db:
        db.execute("PRAGMA wal_checkpoint")
        db.execute("UPDATE rooms SET at = 1")
        reused = shutil.copytree(killed, tmp_path / "reused")
    assert moves_in(reused) == MOVES
