"""The one door for chance, and the seeds that open it."""

from collections import Counter

import numpy as np
import pytest

from johnville.engine.dice import Stream, d6, feed, feed_dice, happens, pick, scramble
from johnville.engine.errors import JohnvilleError
from johnville.engine.seeds import MAX_SEED, seed_or_new, spawn
from johnville.engine.structs import blank, struct_at


def new_stream():
    return struct_at(blank(Stream))


def test_the_generator_is_splitmix64():
    """These are the reference implementation's first outputs for this seed."""
    outputs = [scramble(np.uint64(1234567), index) for index in (1, 2, 3)]
    assert outputs == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_die_is_fair():
    stream = new_stream()
    faces = Counter(d6(stream) for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert list(faces.values()) == pytest.approx([1000] * 6, abs=100)


def test_scripted_dice_come_first_and_leave_the_stream_as_it_was():
    scripted, plain = new_stream(), new_stream()
    feed_dice(scripted, [6, 1, 4])
    assert [d6(scripted) for _ in range(13)] == [6, 1, 4, *(d6(plain) for _ in range(10))]


def test_a_chance_of_nothing_never_happens_and_one_of_a_hundred_always_does():
    stream = new_stream()
    feed(stream, [0, 99])
    assert [happens(stream, 0), happens(stream, 100)] == [False, True]


def test_pick_reaches_every_member_and_nothing_else():
    stream, members = new_stream(), {0, 5, 61}
    assert {pick(stream, sum(1 << n for n in members)) for _ in range(50)} == members


def test_derived_seeds_differ_by_seed_and_by_purpose():
    derived = [spawn(seed, purpose, 100) for seed in (0, 1) for purpose in ("tables", "agents")]
    assert len(set(np.concatenate(derived).tolist())) == 400


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1, 1.5, "1", True, [1], np.array([1])], ids=repr)
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(JohnvilleError, match="seed must be a whole number from 0 to"):
        seed_or_new(seed)
