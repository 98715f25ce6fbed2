"""Seats, and sets of small numbers (seats, choices, skills) as the bits of an integer."""

from johnville.engine.kernel import kernel, primitives

MAX_SEATS = 8
NOBODY = -1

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
    first = lowest(members)
    if is_single((members >> first) + 1):
        return first + skipped  # Most sets have no gaps.
    # Eight at a time, since the processor cannot guess the length of a shorter loop.
    for done in range(0, skipped + 1, 8):
        for ahead in range(8):
            members &= members - (done + ahead < skipped)
    return lowest(members)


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
    bits = int(members)
    return [member for member in range(bits.bit_length()) if bits >> member & 1]
