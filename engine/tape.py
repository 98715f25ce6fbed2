"""The latest events of a game, kept for the seats that observe its history.

A seat reads them a page at a time. Play stops while any reader has more than a page unread, and a
round tells at most a page. So no reader is ever more than two pages behind, which the tape holds.

Hidden events count too. So how many events a round tells must be no secret.
"""

from typing import Annotated

from johnville.engine.kernel import kernel, template
from johnville.engine.seats import MAX_SEATS, ONE_EACH, has, set_of_bytes
from johnville.engine.structs import Array, Index, Int8, Int64, Struct, unsigned

PAGE = 16
VALUES = 1 + MAX_SEATS

_LENGTH = 2 * PAGE


class Told(Struct):
    kind: Int8
    values: Annotated[Array[Int8], VALUES]


class Tape(Struct):
    """`readers` and `unread` have a byte for each seat, so one addition counts for them all."""

    readers: Int64
    unread: Int64
    written: Annotated[Index, "How many events, modulo 256"]
    events: Annotated[Array[Told], _LENGTH]


@kernel
def set_readers(tape: Tape, seats: int) -> None:
    tape.readers = 0
    for seat in range(MAX_SEATS):
        tape.readers |= has(seats, seat) << 8 * seat


@template
def tell(tape: Tape, kind: int) -> Told:
    """Add an event. The caller fills in all its values."""
    told = event_at(tape, tape.written)
    tape.written += 1
    tape.unread += tape.readers
    told.kind = kind
    return told


@template
def event_at(tape: Tape, place: int) -> Told:
    """Places count as `written` does, so the last event is at `written - 1`."""
    return tape.events[unsigned(place & _LENGTH - 1)]


@kernel
def unread_by(tape: Tape, seat: int) -> int:
    return tape.unread >> 8 * seat & 255


@kernel
def turn_page(tape: Tape, seat: int) -> None:
    tape.unread -= min(unread_by(tape, seat), PAGE) << 8 * seat


@kernel
def seats_behind(tape: Tape) -> int:
    """The set of seats with more than a page unread. The addition carries those into bit 6."""
    return set_of_bytes(tape.unread + (63 - PAGE) * ONE_EACH >> 6)


def is_read_by(tape: Tape, seat: int) -> bool:
    return bool(tape.readers >> 8 * seat & 1)


def take_unread(tape: Tape) -> list[list[int]]:
    """From Python, for a tape that only seat 0 reads: each new event's kind and values."""
    end, count, tape.unread = int(tape.written), int(tape.unread), 0
    events = (tape.events[place % _LENGTH] for place in range(end - count, end))
    return [[int(told.kind), *map(int, told.values)] for told in events]
