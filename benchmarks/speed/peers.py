"""The environments that we compare with, each driven the fastest way that we know."""

import contextlib
import importlib
import os
import random
import tempfile
from typing import Any

import numpy as np
import pettingzoo

from benchmarks.speed.drivers import Driver
from johnville.agents.base import new_dice
from johnville.engine.dice import Stream, pick
from johnville.engine.kernel import entry
from johnville.engine.seats import is_single
from johnville.engine.structs import Array, Flags, Floats, Ints

_PGX_TABLES, _PUFFER_TABLES, _STEPS = 4096, 256, 20


def rock_paper_scissors(api: str) -> Any:
    """The fastest of PettingZoo's classic games."""
    return pettingzoo.make(api, "classic/rps-v2")


def goofspiel() -> Driver:
    """Plays a game, writing every observation into one reused buffer, and counts decisions."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game("goofspiel(imp_info=True,players=4)")
    # The C++ observer, without the Python method in front of it.
    observe = make_observation(game)._observation.set_from
    seats, choice = range(4), random.choice

    def drive() -> int:
        decisions = 0
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choice(state.legal_actions()))
                continue
            actions = []
            for seat in seats:
                observe(state, seat)
                legal = state.legal_actions(seat)
                actions.append(choice(legal))
                decisions += len(legal) > 1
            state.apply_actions(actions)
        return decisions

    return drive


def leduc() -> Driver:
    """Pgx, with the choice of moves and a run of steps compiled into one call."""
    os.environ.setdefault("PJRT_NPROC", "1")  # With more threads it does less per CPU-second.
    jax, pgx, extras = map(importlib.import_module, ("jax", "pgx", "pgx.experimental"))
    jax.config.update("jax_threefry_partitionable", False)  # The faster generator on a CPU.
    env, on_cpu = pgx.make("leduc_holdem"), jax.devices("cpu")[0]
    step = jax.vmap(extras.auto_reset(env.step, env.init))

    def one_step(carried: Any, _: None) -> Any:
        state, (key, for_moves, for_deals) = carried[0], jax.random.split(carried[1], 3)
        counts = state.legal_action_mask.cumsum(axis=1)
        tickets = jax.random.uniform(for_moves, (_PGX_TABLES, 1)) * counts[:, -1:]
        moves, keys = (counts <= tickets).sum(axis=1), jax.random.split(for_deals, _PGX_TABLES)
        return (step(state, moves, keys), key), state.observation

    run = jax.jit(lambda carried: jax.lax.scan(one_step, carried, length=_STEPS))
    key = jax.device_put(jax.random.key(0), on_cpu)
    carried = jax.jit(jax.vmap(env.init))(jax.random.split(key, _PGX_TABLES)), key

    def drive() -> int:
        nonlocal carried
        carried = jax.block_until_ready(run(carried))[0]
        return _STEPS * _PGX_TABLES  # A player always has two legal moves or more.

    return drive


def triple_triad() -> Driver:
    """PufferLib's C environment, with moves chosen by a kernel, as ours are."""
    # Importing it leaves a link in the current folder.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        module = importlib.import_module("pufferlib.ocean.tripletriad.tripletriad")
    env, dice = module.TripleTriad(_PUFFER_TABLES, report_interval=2**62), new_dice(0)
    seen, actions = env.reset()[0], np.zeros_like(env.actions)

    def drive() -> int:
        decisions = 0
        for _ in range(_STEPS):
            decisions += _choose_in_triple_triad(seen, env.terminals, dice, actions)
            env.step(actions)
        return decisions

    return drive


@entry
def _choose_in_triple_triad(seen: Floats, over: Flags, dice: Array[Stream], actions: Ints) -> int:
    """Take up a card that is in hand, or lay the one taken up on a free square."""
    decisions = 0
    for table in range(len(actions)):
        squares, taken_up, laid, legal = seen[table, :9], seen[table, 24], seen[table, 104:], 0
        for card in range(5):
            legal |= (laid[card] == 0) << card
        for square in range(9):
            legal |= ((squares[square] == 0) & (taken_up >= 0)) << 5 + square
        actions[table] = pick(dice[0], legal or 1)
        decisions += not (over[table] or is_single(legal))
    return decisions
