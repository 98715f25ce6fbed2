"""A bounded load test. It starts a server of its own on loopback, and can aim at no other."""

import asyncio
import gc
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect

from johnville.engine.errors import JohnvilleError, require, whole_number
from johnville.table.games import TABLE_GAMES
from johnville.table.live.hub import Hub, admit
from johnville.table.rooms import commands as do
from johnville.table.rooms.limits import MAX_ROOMS
from johnville.table.storage.store import Store
from johnville.table.warm_up import warm_up
from johnville.table.web.doorway import raise_file_limit
from johnville.table.web.server import LOOPBACK

PLAYERS = 5
MAX_SECONDS = 120

_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Latency:
    """From a move's sending to the update's arrival, at each phone of its room."""

    rooms: int
    moves: int
    updates: int
    moves_per_second: float
    median_ms: float
    p99_ms: float
    worst_ms: float
    share_within_100_ms: float


@dataclass
class _Phone:
    socket: ClientConnection
    latest: dict[str, Any] = field(default_factory=dict)

    async def next_update(self) -> float:
        text = await asyncio.wait_for(self.socket.recv(), _PATIENCE_SECONDS)
        arrived = time.perf_counter()
        self.latest = json.loads(text)
        if refusals := [reply["error"] for reply in self.latest["replies"] if reply["error"]]:
            raise JohnvilleError(f"the server refused a move: {refusals[0]}")
        return arrived


def measure(rooms: int, seconds: int, seed: int, moves_per_second: int = 1) -> Latency:
    """Rooms of five humans, half for each game, under the simulated GM or Boss."""
    whole_number("the number of rooms", rooms, 1, MAX_ROOMS)
    whole_number("the number of seconds", seconds, 1, MAX_SECONDS)
    whole_number("the moves a second", moves_per_second, 1, PLAYERS)
    raise_file_limit()
    warm_up()  # So that the server finds its code in the cache.
    with tempfile.TemporaryDirectory() as folder:
        tokens = asyncio.run(_open_rooms(Path(folder), islice(cycle(TABLE_GAMES), rooms)))
        with running_server(Path(folder), "--seed", str(seed)) as (_, port):
            moves = seconds * moves_per_second
            delays, took = asyncio.run(_play(port, tokens, moves, 1 / moves_per_second, seed))
    median, p99, worst = np.percentile(np.array(delays) * 1000, [50, 99, 100]).round(1).tolist()
    made, within = len(delays) // PLAYERS, float(np.mean(np.array(delays) <= 0.1))
    return Latency(rooms, made, len(delays), round(made / took, 1), median, p99, worst, within)


def serve_one_game(game: str, data: Path, seed: int, environment: Mapping[str, str]) -> None:
    """Start a server, and have five phones play a game to its end with no pause."""

    async def play(port: int) -> None:
        async with AsyncExitStack() as stack:
            phones, chance = await _begin(stack, port, code, own), random.Random(seed)
            for number in count():
                if not any(phone.latest["you"]["prompts"] for phone in phones):
                    return
                await _move(phones, str(number), chance)

    [(code, own)] = asyncio.run(_open_rooms(data, [game])).items()
    with running_server(data, f"--seed={seed}", environment=environment) as (_, port):
        asyncio.run(play(port))


@contextmanager
def running_server(
    data: Path, *options: str, environment: Mapping[str, str] | None = None
) -> Iterator[tuple[subprocess.Popen[str], int]]:
    """`johnville serve` in a process of its own, on a free port, with its engine loaded."""
    command = [sys.executable, "-m", "johnville.scripts.serve", "--port=0", f"--data={data}"]
    with subprocess.Popen(
        [*command, *options],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=environment,
    ) as process:
        try:
            assert process.stdout
            said = ""
            while "Ready" not in said:
                line = process.stdout.readline()
                require(line, "the server did not start.")
                said += line
            yield process, int(re.findall(r"localhost:(\d+)", said)[0])
        finally:
            _kill_with_children(process)


def _kill_with_children(process: subprocess.Popen[str]) -> None:
    """Its compiler would go on for a while, and disturb the next timing."""
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children() if process.poll() is None else ():
            child.kill()
    process.kill()


async def _open_rooms(data: Path, games: Iterable[str]) -> dict[str, list[str]]:
    """Straight into the store, since a server rations how fast one address may open rooms."""
    with closing(Hub(Store(data), 0)) as hub:
        opened = [hub.open_room(game, "auto") for game in games]
        return {x.code: [admit(x, f"Player {seat}") for seat in range(PLAYERS)] for x in opened}


async def _play(
    port: int, tokens: dict[str, list[str]], moves: int, interval: float, seed: int
) -> tuple[list[float], float]:
    async with AsyncExitStack() as stack:
        rooms = [await _begin(stack, port, code, own) for code, own in tokens.items()]
        # The phones' own pauses for garbage would be counted against the server.
        gc.freeze()
        start, delays = time.perf_counter(), list[float]()

        async def play_room(phones: list[_Phone], chance: random.Random) -> None:
            offset = chance.random()
            for number in range(moves):
                due = start + (number + offset) * interval
                await asyncio.sleep(due - time.perf_counter())
                # Counted from when it was due, so that a backlog cannot hide.
                delays.extend(x - due for x in await _move(phones, str(number), chance))

        await asyncio.gather(*(play_room(x, random.Random(seed + n)) for n, x in enumerate(rooms)))
        return delays, time.perf_counter() - start


async def _begin(stack: AsyncExitStack, port: int, code: str, tokens: list[str]) -> list[_Phone]:
    phones: list[_Phone] = []
    for token in tokens:
        address = f"ws://{LOOPBACK}:{port}/api/rooms/{code}/live"
        socket = await stack.enter_async_context(connect(address, proxy=None))
        await socket.send(json.dumps({"token": token}))
        phones.append(_Phone(socket))
        await asyncio.gather(*(phone.next_update() for phone in phones))
    await _move(phones, "first", random.Random())
    return phones


async def _move(phones: list[_Phone], request: str, chance: random.Random) -> list[float]:
    """Make one move, and return when each phone heard of it. The host is first in the list."""
    mover = next((phone for phone in phones if phone.latest["you"]["prompts"]), phones[0])
    play, prompts = mover.latest["room"]["play"], mover.latest["you"]["prompts"]
    command: do.Command = do.NextGame() if play else do.Start()
    if prompts:
        choices = prompts[0]["choices"]
        # The server bids for a Voice with no Willpower, which would put the phones out of step.
        keeps_a_point = prompts[0]["kind"] == "number" and len(choices) > 1
        value = chance.choice(choices[: min(3, len(choices) - keeps_a_point)])["value"]
        command = do.Answer(turn=play["turn"], seat=prompts[0]["seat"], value=value)
    await mover.socket.send(json.dumps({"id": request, **command.as_message()}))
    return await asyncio.gather(*(phone.next_update() for phone in phones))
