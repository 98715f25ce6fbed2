"""Seats, and sets of small numbers (seats, choices, skills) as the bits of an integer."""

import numpy as np

from johnville.engine.kernel import kernel, primitives, rarely

MAX_SEATS = 8
NOBODY = -1
ONE_EACH = 0x0101010101010101
"""A word with 1 in each byte."""

BITS_OF = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
"""For each set of the numbers 0 to 7, a byte for each: 1 if it is a member."""

# For each such set: its size, and its members in order, followed by the others.
_SIZES = BITS_OF.sum(axis=1, dtype=np.int8)
_MEMBERS = np.argsort(1 - BITS_OF, axis=1, kind="stable").astype(np.int8)

_trailing_zeros = primitives.trailing_zeros


@kernel
def has(members: int, member: int) -> bool:
    return (members >> member) & 1 == 1


@kernel
def up_to(highest: int) -> int:
    """The set of 0 to `highest`, inclusive."""
    return (2 << highest) - 1


@kernel
def is_single(members: int) -> bool:
    return members & (members - 1) == 0


@kernel
def lowest(members: int) -> int:
    """The smallest member of a set that is not empty."""
    member: int = _trailing_zeros(members)
    return member


@kernel
def size_of(members: int) -> int:
    size = 0
    while members:
        members &= members - 1
        size += 1
    return size


@kernel
def nth(members: int, skipped: int) -> int:
    """The member that has `skipped` smaller ones."""
    start = lowest(members)
    while rarely(members >> start >> 16 != 0) and skipped:
        members &= members - 1
        start, skipped = lowest(members), skipped - 1
    # It is in one of the next two bytes. The processor could not guess a branch between them.
    passed = _SIZES[members >> start & 255]
    is_later = skipped >= passed
    start, skipped = start + 8 * is_later, skipped - passed * is_later
    member: int = start + _MEMBERS[members >> start & 255, skipped & 7]
    return member


@kernel
def set_of_bytes(word: int) -> int:
    """The set of a word's eight bytes whose lowest bit is 1."""
    # The product gathers them in its top byte. With a sign, it could not be allowed to overflow.
    product = np.uint64(word & ONE_EACH) * np.uint64(0x0102040810204080)
    return np.int64(product >> np.uint64(56))  # type: ignore[return-value]


@kernel
def to_the_left(seat: int, places: int, players: int) -> int:
    """The seat up to one lap leftwards. It avoids `%`, which costs a division."""
    other = seat + places
    return as_seat(other - players if other >= players else other)


@kernel
def as_seat(seat: int) -> int:
    """The same seat. The compiler then knows that as a subscript it never counts from the end."""
    return seat & (MAX_SEATS - 1)


def members_of(members: int) -> list[int]:
    bits, found = int(members), []
    while bits > 0:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return found
