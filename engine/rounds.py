"""Sealed rounds. Every decision is one: some seats are asked, and all answer in secret."""

from typing import Annotated

from johnville.engine.dice import Stream, d6
from johnville.engine.kernel import kernel
from johnville.engine.seats import MAX_SEATS, is_single, lowest
from johnville.engine.structs import Array, Int8, Int16, Int64, Struct

NO_CHOICE = -1
MAX_CHOICE = 61


class Round(Struct):
    phase: Annotated[Int8, "What is being decided; each game numbers its own"]
    waiting: Annotated[Int16, "The seats that were asked and have not answered"]
    forced: Annotated[Int16, "The seats that were offered a single choice"]
    choice: Annotated[Array[Int8], MAX_SEATS]
    offered: Annotated[
        Array[Int64], MAX_SEATS, "Each asked seat's choices, the most passive lowest"
    ]


@kernel
def open_round(now: Round, phase: int) -> None:
    now.phase = phase
    now.waiting = 0
    now.forced = 0
    for seat in range(MAX_SEATS):
        now.choice[seat] = NO_CHOICE


@kernel
def ask(now: Round, seat: int, choices: int) -> None:
    now.offered[seat] = choices
    now.waiting |= 1 << seat
    now.forced |= is_single(choices) << seat


@kernel
def seal(now: Round, seat: int, choice: int) -> None:
    now.choice[seat] = choice
    now.waiting &= ~(1 << seat)


@kernel
def seal_forced(now: Round) -> None:
    """Answer for the seats that have no real choice."""
    while now.forced & now.waiting:
        seat = lowest(now.forced & now.waiting)
        seal(now, seat, lowest(now.offered[seat]))


@kernel
def highest_bidders(now: Round, players: int) -> int:
    """Reveal the round as an auction, and give the set of seats that bid the most."""
    leaders, best = 0, 0
    for seat in range(players):
        leaders, best = _contend(leaders, best, seat, now.choice[seat])
    return leaders


@kernel
def roll_off(tied: int, dice: Stream) -> int:
    """Those tied roll a d6 each, in the order of their seats. Gives the set that rolled highest."""
    leaders, best = 0, 0
    while tied:
        leaders, best = _contend(leaders, best, lowest(tied), d6(dice))
        tied &= tied - 1
    return leaders


@kernel
def break_tie(tied: int, dice: Stream) -> int:
    while not is_single(tied):
        tied = roll_off(tied, dice)
    return lowest(tied)


@kernel
def _contend(leaders: int, best: int, seat: int, value: int) -> tuple[int, int]:
    """The set of leaders and their value, once `seat` has shown its own."""
    leaders = 0 if value > best else leaders
    return leaders | (value >= best) << seat, max(best, value)
