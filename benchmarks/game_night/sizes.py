"""What each of the table's features costs, at 2 and 8 seats and at ten times the usual length."""

import asyncio
import gc
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import numpy as np

from benchmarks.game_night.evenings import HOST, HOSTS_TOKEN, Evening
from johnville.engine.moves import CallTime, Description
from johnville.engine.seats import MAX_SEATS
from johnville.envs.game import find_game
from johnville.table import views
from johnville.table.bots.guest_seat import GuestSeat
from johnville.table.bots.guests import Guests
from johnville.table.game.hosted import HostedPlay
from johnville.table.games import TABLE_GAMES
from johnville.table.live.audience import Audience
from johnville.table.live.hub import Hub
from johnville.table.live.live_room import LiveRoom
from johnville.table.rooms import commands as do
from johnville.table.storage.export import transcripts_of
from johnville.table.storage.store import Row, Store
from johnville.table.warm_up import warm_up
from johnville.table.web import corrections

SEATS = (2, MAX_SEATS)
WAYS: tuple[do.Way, ...] = ("phones", "auto")

_LAST_MOVES = 40
_LONG_PAUSE = 3600


@dataclass(frozen=True)
class Cost:
    """In CPU time."""

    ms: float
    hold_ms: float | None = None
    """For work that is done in slices: the longest for which the other rooms waited."""

    def __str__(self) -> str:
        is_shorter = self.hold_ms is not None and self.hold_ms < 0.9 * self.ms
        return f"{self.ms:,.1f}" + (f" ({self.hold_ms:,.1f})" if is_shorter else "")


@dataclass(frozen=True)
class Size:
    game: str
    way: do.Way
    seats: int
    is_long: bool
    commands: int
    kilobytes_a_screen: float
    costs: dict[str, Cost]


class Remembers:
    """A guest that costs the table the most: it reads all its seat's history, and remembers."""

    observes = "history"
    initial_memory = np.zeros(1)

    def step(self, observation: Any, action_mask: Any, memory: Any) -> tuple[Any, Any]:
        return action_mask.argmax(axis=1), memory + 1


def sizes(seed: int) -> Iterator[Size]:
    warm_up()
    with (
        TemporaryDirectory() as folder,
        closing(Guests.loaded([f"{__name__}:Remembers"], TABLE_GAMES, _LONG_PAUSE / 4)) as guests,
    ):
        for game, way, is_long, seats in product(TABLE_GAMES, WAYS, (False, True), SEATS):
            gc.freeze()  # As a server does.
            evening = Evening(game, way, seats, is_long, seed, Path(folder))
            costs, kilobytes = _play(evening)
            costs |= asyncio.run(_at_the_end(evening, Path(mkdtemp(dir=folder)), guests))
            yield Size(game, way, seats, is_long, len(evening.log), kilobytes, costs)


def _play(evening: Evening) -> tuple[dict[str, Cost], float]:
    """Each of the last few moves is sent to every screen, as on a server."""
    room, audience = evening.room, Audience(False, Guests())
    play, screens = room.play, [audience.attach(x) for x in room.people.values()]
    assert play
    turns, moves, sent = [], [], []
    while not play.game.is_over:
        began = time.thread_time()
        actor, command = evening.next_command()
        chosen = time.thread_time()
        if isinstance(command, do.BotMove) and command.move.words:
            turns.append(chosen - began)
        evening.apply(actor, command)
        audience.refresh()
        sent += [len(audience.update_for(screen, room) or "") for screen in screens]
        moves.append(time.thread_time() - chosen)
    costs = {"move": Cost(1000 * statistics.mean(moves[-_LAST_MOVES:]))}
    if turns:
        costs["bot's deed"] = Cost(1000 * statistics.mean(turns[-_LAST_MOVES:]))
        costs["slowest deed"] = Cost(1000 * max(turns))
    costs["recap"] = _timed(lambda: views.finished_games(room)[-1].recap())
    costs["new screen"] = _timed(lambda: audience.update_for(audience.attach(room.host), room))
    costs["export"] = _timed(lambda: list(transcripts_of(find_game(room.game.name), evening.log)))
    return costs, statistics.mean(sent) / 1000


async def _at_the_end(evening: Evening, folder: Path, guests: Guests) -> dict[str, Cost]:
    """The room is stored as it stood at the first seat's last move."""
    moves = [entry.command.get("move", {}) for entry in evening.log]
    end = max(at for at, move in enumerate(moves) if move.get("seat") == 0 and move.get("choice"))
    store, costs = Store(folder), {}
    store.commit([Row("ROOM", at, x.as_text()) for at, x in enumerate(evening.log[:end])])
    with closing(Hub(store, _LONG_PAUSE, 0)) as hub:
        costs["resume"] = await _beside_other_rooms(hub.room("ROOM"))
        if evening.room.way != "auto":
            costs |= await _mends(await hub.room("ROOM"))
    costs |= _guests_turns(evening, end, guests)
    return costs


def _guests_turns(evening: Evening, end: int, guests: Guests) -> dict[str, Cost]:
    """By the clock on the wall, since the guest has a process of its own."""
    opening, *log = evening.log[:end]
    room = opening.opened()
    for entry in log:
        list(entry.replayed(room))
    assert room.play
    [guest] = guests.of(room.game.name).values()
    seat, costs, is_hosted = GuestSeat(guest, 0), {}, room.way != "auto"
    for name in "guest's first turn", "guest's next turn", *["guest after an undo"] * is_hosted:
        if name == "guest after an undo":
            room.apply(HOST, do.Rule(turn=room.play.turn, move=CallTime()))
            room.apply(HOST, do.Undo(turn=room.play.turn))
        began, busy = time.perf_counter(), time.thread_time()
        choice = seat.choice(room.play, 0)
        hold = time.thread_time() - busy
        choice.result()
        costs[name] = Cost(1000 * (time.perf_counter() - began), 1000 * hold)
    return costs


async def _mends(live: LiveRoom) -> dict[str, Cost]:
    """The dearest correction is of the first scene, since all that follows is played again."""
    play = live.room.play
    assert isinstance(play, HostedPlay)
    first = next(x for x in play.game.log if isinstance(x.move, Description))
    assert first.move
    move = first.move.model_copy(update={"text": "A lighthouse.", "things": None})

    async def ask(trial: corrections.Trial | None) -> None:
        await corrections.answer(live, HOSTS_TOKEN, corrections.Query(trial=trial))

    async def give(command: do.Command) -> None:
        await live.prepare(HOST, command)
        live.submit(HOST, command)

    costs = {
        "list of entries": await _beside_other_rooms(ask(None)),
        "trial": await _beside_other_rooms(ask(corrections.Trial(entry=first.number, move=move))),
        "correction": await _beside_other_rooms(
            give(do.Mend(turn=play.turn, entry=first.number, move=move))
        ),
    }
    await give(do.Rule(turn=play.turn, move=CallTime()))
    return costs | {"undo": await _beside_other_rooms(give(do.Undo(turn=play.turn)))}


def _timed(work: Callable[[], object]) -> Cost:
    began = time.thread_time()
    work()
    return Cost(1000 * (time.thread_time() - began))


async def _beside_other_rooms(work: Awaitable[object]) -> Cost:
    """This coroutine stands for them, and is ready to run at every pass of the loop."""
    task, waits = asyncio.ensure_future(work), []
    while not task.done():
        began = time.thread_time()
        await asyncio.sleep(0)
        waits.append(time.thread_time() - began)
    task.result()
    return Cost(1000 * sum(waits), 1000 * max(waits))
