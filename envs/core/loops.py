"""The compiled loops over many tables, written once. Each game fills in its own kernels."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from johnville.engine.core import OVER, AnyGame, Core, is_done, start_next_game
from johnville.engine.events import has_room, keep_move, note_moves
from johnville.engine.kernel import entry, kernel, rarely, template
from johnville.engine.rounds import seal, seal_forced
from johnville.engine.seats import NOBODY, as_seat, has
from johnville.engine.structs import Array, Flags, Floats, Ints, Masks, Rewards, clear, unsigned
from johnville.engine.tape import seats_behind, set_readers, turn_page
from johnville.envs.core.layout import WAIT
from johnville.envs.core.masks import spell_out

Sight = TypeVar("Sight")

# What `play` returns: REFUSED, or any of the others together.
REFUSED = -1
PAID, DONE, MANY_MOVES = 1, 2, 4


@template
def deal(
    games: Array[AnyGame],
    which: Flags,
    begin: Callable[[AnyGame], None],
    advance: Callable[[AnyGame], None],
) -> None:
    """Start the next game at each of the marked tables."""
    for table in range(len(games)):
        if which[table]:
            game = games[table]
            start_next_game(game.core)
            begin(game)
            while round_is_answered(game.core):
                advance(game)


@template
def play(
    games: Array[AnyGame],
    tables: Ints | tuple[int],
    seats: Ints | tuple[int],
    actions: Ints | tuple[int],
    reward: Rewards,
    done: Flags,
    first_action: Ints,
    advance: Callable[[AnyGame], None],
    payoff: Callable[[AnyGame, int], float],
) -> int:
    """Make one move per row, adding to `reward` and `done`. One illegal move refuses them all.

    A table's rows stand together. A `wait` by NOBODY lets a table whose log was full play on.
    """
    legal = True
    for row in range(len(actions)):
        legal &= _is_legal(
            games[unsigned(tables[row])].core, seats[row], actions[row], first_action
        )
    if not legal:
        return REFUSED
    news = 0
    for row in range(len(actions)):
        table = unsigned(tables[row])
        game = games[table]
        core = game.core
        if seats[row] != NOBODY:
            news |= make_move(core, as_seat(seats[row]), actions[row], first_action)
        if core.log.tape.readers:
            # All of a table's seats turn their pages before the next round writes.
            if row + 1 < len(tables) and tables[row + 1] == tables[row]:
                continue
        elif core.now.waiting or actions[row] == WAIT:
            continue
        while round_is_answered(core):
            advance(game)
        if core.behind:
            continue
        if core.reward_pending:
            news |= PAID * pay(game, reward, table, payoff)
        if is_done(core):
            done[table] = True
            news |= DONE
    return news


@kernel
def make_move(core: Core, seat: int, action: int, first_action: Ints) -> int:
    """A legal one. Returns `MANY_MOVES` or 0."""
    if core.log.tape.readers:
        turn_page(core.log.tape, seat)
        core.have_acted |= 1 << seat
    if action == WAIT:
        return 0
    seal(core.now, seat, action - first_action[unsigned(core.now.phase)])
    core.have_acted |= 1 << seat
    return MANY_MOVES * keep_move(core.log, seat, action) if core.log.keeps_moves else 0


@template
def pay(
    game: AnyGame, reward: Rewards, table: int, payoff: Callable[[AnyGame, int], float]
) -> bool:
    """Add to `reward` what each seat has earned since it was last paid. False if nothing."""
    core, is_any = game.core, False
    core.reward_pending = False
    for seat in range(core.players):
        total = payoff(game, seat)
        reward[table, seat] += total - core.paid[seat]
        is_any |= total != core.paid[seat]
        core.paid[seat] = total
    return is_any


@template
def observe(
    games: Array[AnyGame],
    tables: Ints,
    seats: Ints,
    observations: Floats,
    masks: Masks,
    first_action: Ints,
    layout: np.dtype[np.void],
    sight_of: Callable[[AnyGame, int], Sight],
    encode: Callable[[Sight, Any], None],
) -> None:
    """Write one seat's observation and mask per row."""
    structs = observations.view(layout)
    for row in range(len(tables)):
        game, out = games[unsigned(tables[row])], structs[row, 0]
        observe_seat(game, seats[row], out, masks[row], first_action, sight_of, encode)


@template
def observe_seat(
    game: AnyGame,
    seat: int,
    out: Any,
    mask: Masks,
    first_action: Ints,
    sight_of: Callable[[AnyGame, int], Sight],
    encode: Callable[[Sight, Any], None],
) -> None:
    write_features(game, as_seat(seat), out, sight_of, encode)
    spell_out(legal_actions(game.core, seat, first_action), mask, first_action[-1])


@template
def write_features(
    game: AnyGame,
    seat: int,
    out: Any,
    sight_of: Callable[[AnyGame, int], Sight],
    encode: Callable[[Sight, Any], None],
) -> None:
    """The encoder is shown the seat's sight, and nothing else."""
    clear(out)
    encode(sight_of(game, seat), out)


@template
def write_state(
    games: Array[AnyGame],
    states: Floats,
    layout: np.dtype[np.void],
    encode: Callable[[AnyGame, Any], None],
) -> None:
    """Fill in one zeroed row per table."""
    structs = states.view(layout)
    for table in range(len(games)):
        encode(games[table], structs[table, 0])


@entry
def keep_history(cores: Array[Core], seats: Ints) -> None:
    """At each table, that set of seats reads the tape."""
    for table in range(len(cores)):
        set_readers(cores[table].log.tape, seats[table] & (1 << cores[table].players) - 1)


@entry
def all_legal(
    cores: Array[Core], tables: Ints, seats: Ints, actions: Ints, first_action: Ints
) -> bool:
    """Whether `play` would accept these moves."""
    legal = True
    for row in range(len(actions)):
        legal &= _is_legal(cores[unsigned(tables[row])], seats[row], actions[row], first_action)
    return legal


@entry
def list_pending(cores: Array[Core], among: Ints, wanted: Ints, tables: Ints, seats: Ints) -> int:
    """List the seats that owe an answer, of each table's `wanted` set. Returns how many."""
    rows = 0
    for table in among:
        core = cores[unsigned(table)]
        pending = pending_seats(core) & wanted[unsigned(table)]
        for seat in range(core.players):
            # Writing every seat and keeping some is faster than a branch that cannot be guessed.
            tables[unsigned(rows)] = table
            seats[unsigned(rows)] = seat
            rows += has(pending, seat)
    return rows


@entry
def keep_pending(cores: Array[Core], tables: Ints, seats: int) -> int:
    """Move to the front the tables at which one of `seats` owes an answer. Returns how many."""
    kept = 0
    for table in tables:
        tables[kept] = table
        kept += pending_seats(cores[table]) & seats != 0
    return kept


@kernel
def pending_seats(core: Core) -> int:
    return core.behind if core.behind else 0 if core.truncated else core.now.waiting


@kernel
def round_is_answered(core: Core) -> bool:
    """Whether the game should play on. If so, the round is counted and recorded."""
    now = core.now
    if core.log.tape.readers:
        core.behind = seats_behind(core.log.tape)
        if core.behind:
            return False
    core.truncated = False
    if now.phase == OVER:
        return False
    if rarely(core.rounds >= core.max_rounds):
        core.truncated = True
        return False
    # A full log must be collected first. A reader of the tape is not asked on that account,
    # since its pages would then show how many of its rivals' moves were forced.
    is_due = now.forced & now.waiting and core.skips_forced
    if is_due and (has_room(core.log) or core.log.tape.readers):
        seal_forced(now)
    if now.waiting or not has_room(core.log):
        return False
    core.rounds += 1
    note_moves(core.log, now.phase, now.choice)
    return True


@kernel
def _is_legal(core: Core, seat: int, action: int, first_action: Ints) -> bool:
    return (0 <= action < 63) & has(legal_actions(core, seat, first_action), action & 63)


@kernel
def legal_actions(core: Core, seat: int, first_action: Ints) -> int:
    now = core.now
    offered: int = now.offered[as_seat(seat)] << first_action[unsigned(now.phase)]
    return offered if has(now.waiting, as_seat(seat)) & (core.behind == 0) else 1 << WAIT
