"""Rooms that the release stored open as it left them, and can be played on."""

import json
from pathlib import Path

import numpy as np
import pytest

from johnville.envs.dataset import Dataset
from johnville.envs.game import find_game
from johnville.table.storage.export import shared_games

from released.room_facts import comparable, facts_of, opened, play_on, undo

FOLDER = Path(__file__).parent / "v1" / "rooms"
ROOMS = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}
# The release let these picks break the same-letter rule, so they are no legal actions.
UNMATCHED_TALENTS = [1, 83]
# It also hid from an Intern's observation every secret that a keeper had written in.
NO_OWN_WORDS = slice(19, 62)
COLUMNS = "observation action_mask action reward returns game_number seat player"


def those(condition):
    return pytest.mark.parametrize("name", [name for name, x in ROOMS.items() if condition(x)])


def facts_in(journal, name):
    return facts_of(journal.room, ROOMS[name]["facts"]["rejoins"])


def uncased(facts):
    return json.loads(json.dumps(facts).lower())


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_opens_as_it_was_left(name, rooms):
    stored = ROOMS[name]["facts"]
    for _ in ("migrating", "migrated"):
        with opened(rooms, ROOMS[name]["code"]) as journal:
            found = facts_in(journal, name)
        # The release showed Voices with one obsession or skill in the first one's spelling.
        if name == "john-phones-two-spellings":
            found, stored = uncased(found), uncased(stored)
        assert comparable(found, found) == comparable(stored, found)


@those(lambda room: room["after_each_undo"])
def test_the_last_rulings_can_still_be_undone(name, rooms):
    with opened(rooms, ROOMS[name]["code"]) as journal:
        for stored in ROOMS[name]["after_each_undo"]:
            undo(journal)
            found = facts_in(journal, name)
            found["events"] = len(found["events"])
            kept = comparable({key: found[key] for key in stored}, found)
            assert uncased(kept) == uncased(comparable(stored, found))


@those(lambda room: "recap" not in room["facts"])
def test_an_unfinished_room_is_played_on_and_saved(name, rooms):
    with opened(rooms, ROOMS[name]["code"]) as journal:
        play_on(journal, moves=25)
        played = facts_in(journal, name)
    assert len(played["events"]) > len(ROOMS[name]["facts"].get("events", ()))
    with opened(rooms, ROOMS[name]["code"]) as journal:
        assert facts_in(journal, name) == played


def test_shared_games_export_as_they_did(game, rooms):
    spec = find_game(game)
    exported = Dataset.of(spec, shared_games(spec, rooms))
    with np.load(FOLDER / f"shared-{game}.npz") as stored:
        for column in COLUMNS.split():
            found, expected = getattr(exported, column), stored[column]
            if game == "internville":
                expected = np.delete(expected, UNMATCHED_TALENTS, axis=0)
                rows = NO_OWN_WORDS if column == "observation" else slice(None)
                found, expected = found[rows], expected[rows]
            np.testing.assert_array_equal(found, expected, column)
