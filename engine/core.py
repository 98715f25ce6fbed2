"""The part of a game's state that is the same in every game."""

from typing import Annotated, TypeVar

import numpy as np

from johnville.engine.dice import Stream, scramble
from johnville.engine.events import Log
from johnville.engine.kernel import kernel
from johnville.engine.rounds import Round, open_round
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Array, Bool, Float64, Index, Int8, Int32, Int64, Struct, UInt64

# The phase of a finished game. Games number their own phases from 1.
OVER = 0

MAX_ROUNDS = 2**31 - 1


class Core(Struct):
    players: Int8
    skips_forced: Annotated[Bool, "Whether seats with a single choice are answered for"]
    sheets_given: Annotated[Bool, "Whether sheets were passed at reset, in place of a deal"]
    reward_pending: Annotated[
        Bool, "Whether a payoff may have changed since rewards were last given"
    ]
    truncated: Bool
    have_acted: Annotated[Index, "The set of seats that have made a move in this game"]
    behind: Annotated[Index, "The set of seats that must read a page of events before play goes on"]
    rounds: Int32
    max_rounds: Int32
    now: Round
    dice: Stream
    narrator: Annotated[Stream, "The simulated GM's or Boss's own draws"]
    deal: Stream
    seed: Annotated[UInt64, "All three streams of the current game follow from this"]
    series: Annotated[UInt64, "The seed of the table's first game; the later ones follow from it"]
    games: Annotated[Int64, "How many games the table has begun"]
    paid: Annotated[Array[Float64], MAX_SEATS]
    log: Log


class Game(Struct):
    """Base of a game's whole state."""

    core: Core


AnyGame = TypeVar("AnyGame", bound=Game)


@kernel
def start_next_game(core: Core) -> None:
    """Any game of a series can be played alone, as the first of a series with its seed."""
    core.seed = scramble(~core.series, core.games) if core.games else core.series
    core.games += 1
    start_streams(core, scramble(core.seed, 1))
    core.rounds = 0
    core.reward_pending = False
    core.truncated = False
    core.have_acted = core.behind = core.log.moves = core.log.tape.unread = 0
    for seat in range(MAX_SEATS):
        core.paid[seat] = 0.0


@kernel
def start_streams(core: Core, key: np.uint64) -> None:
    core.deal.state = scramble(key, 1)
    core.narrator.state = scramble(key, 2)
    core.dice.state = scramble(key, 3)


@kernel
def finish(core: Core) -> None:
    open_round(core.now, OVER)
    core.reward_pending = True


@kernel
def is_done(core: Core) -> bool:
    return core.now.phase == OVER or core.truncated
