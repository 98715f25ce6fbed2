import tomllib
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from johnville import configs
from johnville.agents.improv.lexicon import FOLDER
from johnville.agents.improv.reading import common_things, thing_named, things_in
from johnville.engine.errors import JohnvilleError
from johnville.engine.scenes import KINDS, MAX_THINGS, Thing

LINES = (Path(__file__).parent / "scenes.txt").read_text("utf-8").splitlines()
ROWS = [line.strip() for line in LINES if line and not line.startswith("#")]
SCENES = list(zip(ROWS[::2], ROWS[1::2], strict=True))
PIECES = sorted(
    {word for scene, _ in SCENES for word in scene.split()} | set("{}'\"-_,.\n\0\ud800")
)
ANY_TEXT = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join)


def names_in(text):
    return [thing.name for thing in things_in(text)]


@pytest.mark.parametrize(("scene", "expected"), SCENES, ids=range(len(SCENES)))
def test_the_things_in_a_scene(scene, expected):
    found = [f"{thing.kind}: {thing.name}" for thing in things_in(scene)] or ["nothing"]
    assert sorted(found) == sorted(expected.split("; ")), scene


def test_someone_comes_first_and_the_background_last():
    scene = "By the door is a desk, and on it stands a furious librarian."
    assert names_in(scene) == ["the furious librarian", "the desk", "the door"]


def test_a_crowded_scene_keeps_its_most_salient_things():
    clutter = "lamp, desk, hat, rope, book, spoon, kettle, sofa, mop, bucket, clock, piano, vase"
    names = names_in(f"{clutter}, nun")
    assert (len(names), names[0]) == (MAX_THINGS, "the nun")


def test_only_the_start_of_a_huge_text_is_read():
    assert names_in("A nun. " * 100_000 + "A goat.") == ["the nun"]


def test_nearly_every_shipped_place_and_encounter_has_a_thing():
    texts = []
    for path in configs.FOLDER.glob("*/scenarios/*.toml"):
        scenario = tomllib.loads(path.read_text("utf-8"))
        texts += scenario.get("places", [])
        texts += [encounter["text"] for encounter in scenario.get("encounters", [])]
    assert sum(bool(things_in(text)) for text in texts) > 0.95 * len(texts)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(ANY_TEXT)
def test_any_text_gives_distinct_plain_names(text):
    names = names_in(text)
    assert len({name.casefold() for name in names}) == len(names) <= MAX_THINGS
    assert not set("{}<>") & set("".join(names))


@pytest.mark.parametrize(
    ("words", "name", "kind"),
    [
        ("bride", "the bride", "person"),
        ("a furious bride", "the furious bride", "person"),
        ("the furious bride", "the furious bride", "person"),
        ("  Sandwich ", "the sandwich", "food"),
        ("POLICE CAR", "the police car", "vehicle"),
        ("drill", "the drill", "object"),
        ("two goblins", "the two goblins", "person"),
        ("my dog", "the dog", "animal"),
        ("can of beans", "the can of beans", "food"),
        ("man with a hat", "the man with a hat", "person"),
        ("bride's father", "the bride's father", "person"),
        ("glowing glorpnik", "the glowing glorpnik", "object"),
        ("Rusty Sword", "the Rusty Sword", "object"),
        ("dave", "Dave", "person"),
        ("dr patel", "Dr Patel", "person"),
        ("Bill", "Bill", "person"),
        ("bill", "the bill", "object"),
        ("John's mother", "John's mother", "person"),
        ("Paris", "Paris", "place"),
        ("Room 12", "Room 12", "place"),
        ("perro", "perro", "object"),
        ("la cuisine", "la cuisine", "object"),
        ("собака", "собака", "object"),
        ("{person}", "{person}", "object"),
    ],
)
def test_a_thing_named_by_hand(words, name, kind):
    assert thing_named(words) == Thing(name=name, kind=kind)


def test_a_given_kind_is_kept():
    assert thing_named("el perro", "animal") == Thing(name="el perro", kind="animal")
    assert thing_named("chicken", "food") == Thing(name="the chicken", kind="food")


@pytest.mark.parametrize("words", ["", "  ", "a\0b", "dog " * 30])
def test_words_that_cannot_be_a_name_are_refused(words):
    with pytest.raises(JohnvilleError, match="the thing: name"):
        thing_named(words)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(ANY_TEXT)
def test_any_words_that_can_be_a_name_keep_their_given_kind(words):
    try:
        Thing.checked({"name": words, "kind": "food"}, "test")
    except JohnvilleError:
        return
    assert thing_named(words, "food").kind == "food"


def test_the_common_things_cover_each_kind_and_are_heard_alike_when_typed():
    things = common_things()
    assert len(set(things)) == len(things)
    assert all(Counter(thing.kind for thing in things)[kind] >= 5 for kind in KINDS)
    assert [things_in(thing.name) for thing in things] == [(thing,) for thing in things]


def test_no_correction_gives_a_word_two_kinds():
    kinds = tomllib.loads((FOLDER / "corrections.toml").read_text("utf-8"))["kinds"]
    counts = Counter(" ".join(kinds.values()).split())
    assert [word for word, count in counts.items() if count > 1] == []
