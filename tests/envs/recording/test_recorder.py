"""Events and stories are made a little at a time, and must be what one telling gives."""

import copy

import pytest

from support.games import each_variant
from support.play import parallel, parallel_steps


@each_variant
def test_reading_at_every_step_gives_what_reading_at_the_end_does(game, variant):
    env, observations = parallel(game, record=True, max_cycles=60, **variant)
    for _ in parallel_steps(env, observations):
        seen = {seat: env.view(seat).events for seat in (0, None)}
        told = {seat: env.tables.event_log(0).story(seat) for seat in (0, None)}
    record = copy.deepcopy(env).tables.record(0)
    assert env.record() == record.events
    for seat in (0, None):
        assert seen[seat] == record.seen_by(seat)
        assert told[seat] == list(record.story(seen[seat]))


@pytest.mark.parametrize("read", [lambda env: env.view(0).events, lambda env: env.record()])
def test_writing_on_events_changes_neither_the_record_nor_what_others_see(game, read):
    env, observations = parallel(game, record=True, max_cycles=10)
    list(parallel_steps(env, observations))
    untouched = copy.deepcopy(env)
    for event in read(env):
        for value in event.values():
            if isinstance(value, list):
                value.clear()
        event.clear()
    assert env.record() == untouched.record()
    assert env.view(1) == untouched.view(1)
    assert env.tables.event_log(0).story(0) == untouched.tables.event_log(0).story(0)


def test_a_view_does_not_grow_with_the_game(game):
    env, observations = parallel(game, record=True, max_cycles=10)
    view = env.view(0)
    kept = copy.deepcopy(view)
    list(parallel_steps(env, observations))
    assert len(env.view(0).events) > len(view.events)
    assert view == kept
