"""A view's fields are made when they are read, and nothing that a program does can tell."""

import copy
import dataclasses
import gc
import json
import pickle
import weakref

import numpy as np
import pytest

from johnville.envs.game import find_game

from support.play import Chooser, aec, open_auction


def whole(value):
    """Made by the dataclasses' own constructors, with nothing left for later."""
    if dataclasses.is_dataclass(value):
        return type(value)(*(whole(getattr(value, x.name)) for x in dataclasses.fields(value)))
    return list(map(whole, value)) if type(value) is list else value


USES = {
    "repr": repr,
    "asdict": dataclasses.asdict,
    "json": lambda view: json.dumps(view, default=vars),
    "replace": lambda view: dataclasses.replace(view, phase="other"),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda view: pickle.loads(pickle.dumps(view)),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_view_that_is_first_used_after_its_game_is_as_if_made_whole(game, use):
    env, choose = open_auction(game), Chooser()
    expected, unread, part_read = whole(env.view(1)), env.view(1), env.view(1)
    assert part_read.sealed == expected.sealed
    for _ in env.agent_iter():
        env.step(choose.for_aec(env))
    env.reset()
    assert use(unread) == use(part_read) == use(expected)


def test_a_copy_has_the_observation_and_nothing_from_which_fields_were_made(game):
    view = open_auction(game).view(1)
    np.testing.assert_array_equal(copy.deepcopy(view).observation, view.observation)
    assert b"Fields" not in pickle.dumps(view)


def test_a_view_is_frozen_and_shares_no_part_that_can_be_changed_anyway(game):
    def spoil(value):
        parts = vars(value) if dataclasses.is_dataclass(value) else value
        if isinstance(parts, list | dict):
            list(map(spoil, parts.values() if isinstance(parts, dict) else parts))
        if isinstance(value, list | dict):
            value.clear()
        elif parts is not value:
            parts.update({name: 99 for name, part in parts.items() if type(part) is int})

    env = open_auction(game, sheets="dealt")
    while not (getattr(env.view(1), "leads", None) or getattr(env.view(1), "encounter", None)):
        env.step(Chooser().for_aec(env))
    expected, view = copy.deepcopy(env.view(1)), env.view(1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.phase = "other"
    view.events.clear()
    spoil(view)
    assert view.events == []
    assert view.packed == {}
    assert env.view(1) == expected


def test_packed_holds_the_public_parts_of_the_state(game):
    env = open_auction(game)
    assert {"setup", "public"} <= env.view(0).packed.keys()
    for name, digits in env.view(0).packed.items():
        dtype, offset = env.tables.games.dtype.fields[name]
        assert digits == env.tables.as_bytes()[0, offset : offset + dtype.itemsize].tobytes().hex()


def test_views_keep_no_scenario_alive(game):
    env = aec(game, scenario="generated:1", sheets="dealt")
    scenario = weakref.ref(whole(env.view(0)).scenario)
    assert isinstance(scenario(), find_game(game).scenario)
    del env
    gc.collect()
    assert scenario() is None


CHANGES = {
    "none": len,
    "reverse": list.reverse,
    "pop": list.pop,
    "append": lambda events: events.append({"event": "mine"}),
    "encode": lambda events: events.__setitem__(0, np.zeros(3)),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_what_is_done_to_one_views_list_of_events_reaches_no_other(game, change):
    env, choose, kept = open_auction(game, max_cycles=30), Chooser(), []
    for step, _ in enumerate(env.agent_iter()):
        seen, early = env.tables.record(0).seen_by(1), env.view(1)
        change(env.view(1).events)
        assert env.view(1).events == seen
        kept += [(env.view(1).events, early, seen)] * (step % 3 == 0)
        env.step(choose.for_aec(env))
    for events, early, seen in reversed(kept):
        assert events == early.events == seen
