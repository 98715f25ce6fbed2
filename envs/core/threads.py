"""A game's loops, shared out among threads. No table is split, so the results do not change."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import pairwise
from operator import or_
from typing import Any, TypeVar

import numpy as np

from johnville.engine.structs import Flags, Ints, Masks, Rewards
from johnville.envs.core.loops import REFUSED, all_legal
from johnville.envs.game import GameSpec

Result = TypeVar("Result")

MAX_THREADS = 256

# A smaller share is not worth waking a thread for.
_LEAST_ROWS, _LEAST_TABLES = 1024, 4096


def is_worth_sharing(tables: int) -> bool:
    """With fewer, one thread's single pass is as quick."""
    return tables >= _LEAST_TABLES


def threaded(game: GameSpec, threads: int) -> GameSpec:
    """`game`, with loops that use `threads` threads. Its `play` needs rows in table order."""

    def cuts(count: int, least: int) -> list[int]:
        shares = max(min(threads, count // least), 1)
        return [count * share // shares for share in range(shares + 1)]

    def list_pending(cores: Any, among: Ints, wanted: Ints, tables: Ints, seats: Ints) -> int:
        most_per_table = (len(tables) - 1) // len(cores)

        def listed(x: slice) -> Ints:
            own: Ints = np.empty((2, len(among[x]) * most_per_table + 1), np.int64)
            return own[:, : game.list_pending(cores, among[x], wanted, *own)]

        rows = 0
        for own_tables, own_seats in _each_share(listed, cuts(len(among), _LEAST_TABLES)):
            start, rows = rows, rows + len(own_tables)
            tables[start:rows], seats[start:rows] = own_tables, own_seats
        return rows

    def observe(
        write: Callable[..., None], games: Any, tables: Ints, seats: Ints, out: Any, masks: Masks
    ) -> None:
        at = cuts(len(tables), _LEAST_ROWS)
        _each_share(lambda x: write(games, tables[x], seats[x], out[x], masks[x]), at)

    def play(
        games: Any, tables: Ints, seats: Ints, actions: Ints, reward: Rewards, done: Flags
    ) -> int:
        inner = tables.searchsorted(tables[cuts(len(tables), _LEAST_ROWS)[1:-1]]).tolist()
        at, cores, first = [0, *inner, len(tables)], games["core"], game.actions.first
        # One illegal move refuses them all, so no thread may begin before all have checked.
        if inner and not all(
            _each_share(lambda x: all_legal(cores, tables[x], seats[x], actions[x], first), at)
        ):
            return REFUSED
        news = _each_share(
            lambda x: game.play(games, tables[x], seats[x], actions[x], reward, done), at
        )
        return reduce(or_, news)

    def deal(games: Any, which: Flags) -> None:
        _each_share(lambda x: game.deal(games[x], which[x]), cuts(len(games), _LEAST_TABLES))

    return replace(
        game,
        list_pending=list_pending,
        observe=partial(observe, game.observe),
        observe_history=partial(observe, game.observe_history),
        play=play,
        deal=deal,
    )


def _each_share(work: Callable[[slice], Result], cuts: Sequence[int]) -> list[Result]:
    ours, *theirs = (slice(*ends) for ends in pairwise(cuts))
    others = [_pool(os.getpid()).submit(work, share) for share in theirs]
    try:
        return [work(ours), *(other.result() for other in others)]
    finally:
        wait(others)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since a fork leaves the threads behind. They start as needed."""
    return ThreadPoolExecutor(MAX_THREADS, "johnville")
