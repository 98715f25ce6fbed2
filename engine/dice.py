"""The one door for chance: seeded streams that can be fed scripted values."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from johnville.engine.kernel import kernel, rarely
from johnville.engine.seats import nth, size_of
from johnville.engine.structs import Array, Int8, Struct, UInt64

SCRIPT_LENGTH = 23
PERCENT = 100

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Stream(Struct):
    """A SplitMix64 generator. Scripted values, stored last first, come before its own."""

    state: UInt64
    scripted: Int8
    script: Annotated[Array[Int8], SCRIPT_LENGTH]


@kernel
def scramble(key: np.uint64, index: int) -> np.uint64:
    """SplitMix64's output number `index` for `key`. Neighbouring inputs look unrelated."""
    bits = key + np.uint64(index) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def draw(stream: Stream, outcomes: int) -> int:
    """One of 0 to `outcomes - 1`, evenly."""
    if rarely(stream.scripted):
        stream.scripted -= 1
        return stream.script[stream.scripted] % outcomes
    stream.state += _GOLDEN
    high_half = scramble(stream.state, 0) >> np.uint64(32)
    return np.int64((high_half * np.uint64(outcomes)) >> np.uint64(32))  # type: ignore[return-value]


@kernel
def d6(stream: Stream) -> int:
    return draw(stream, 6) + 1


@kernel
def happens(stream: Stream, percent: int) -> bool:
    return draw(stream, PERCENT) < percent


@kernel
def pick(stream: Stream, members: int) -> int:
    """One member of a set that is not empty, evenly."""
    return nth(members, draw(stream, size_of(members)))


@kernel
def uniform(stream: Stream) -> float:
    """A number from 0 up to, but short of, 1."""
    return draw(stream, 1 << 24) / (1 << 24)


def feed(stream: Stream, draws: Sequence[int]) -> None:
    """Make `draws` the stream's next results, in order."""
    for position, value in enumerate(reversed(draws)):
        stream.script[position] = value
    stream.scripted = len(draws)


def feed_dice(stream: Stream, faces: Sequence[int]) -> None:
    """Make `faces` the next results of `d6`, in order."""
    feed(stream, [face - 1 for face in faces])
