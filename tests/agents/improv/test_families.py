from itertools import combinations

import pytest

from johnville.agents.improv.families import family_of, is_alike, placing_of
from johnville.engine.files import read_unchecked_toml, shipped

SCENARIOS = {
    name: read_unchecked_toml(path)[key]
    for game, key in [("john", "skills"), ("internville", "abilities")]
    for name, path in shipped(game, "scenario").items()
}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_shipped_skill_has_deeds_that_plainly_use_it(scenario):
    skills = SCENARIOS[scenario]
    assert [x for x in skills if family_of(x) is None or not placing_of(x).repertoires] == []
    assert [pair for pair in combinations(skills, 2) if is_alike(*pair)] == []


@pytest.mark.parametrize(
    ("skill", "family"),
    [
        ("Drives well", "driving"),
        ("good at persuading people", "charm"),
        ("LOCKPICKING", "theft"),
        ("picks locks", "theft"),
        ("Cheese", "cooking"),
        ("Séances", "magic"),
        ("Snake Charming", "animals"),
        ("talks to animals", "animals"),
        ("fixing cars", "craft"),
        ("Plasma Swords", "blades"),
        ("Street Fashion", "deceit"),
        ("a strong stomach", "appetite"),
        ("Strong swimmer", "agility"),
        ("drives fast", "driving"),
        ("being tall", "agility"),
        ("runner", "agility"),
        ("lies", "deceit"),
        ("Never blinks", None),
        ("good at things", None),
        ("料理", None),
        ("{}", None),
        ("", None),
    ],
)
def test_a_skill_in_anybodys_words_finds_its_family(skill, family):
    assert family_of(skill) == family


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Swordplay", "sword fighting"),
        ("Baking", "bakes"),
        ("Lockpicking", "good at picking locks"),
        ("home cooking", "Cooks"),
        ("Haggling", "negotiation"),
        ("Blinking", "blinks"),
        ("Cheesemaking", "cheese-making"),
        ("料理", "料理"),
    ],
)
def test_two_names_for_one_ability_are_alike(a, b):
    assert is_alike(a, b)
    assert is_alike(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Baking", "Cooking"),
        ("Swordplay", "sword swallowing"),
        ("Charm", "Snake Charming"),
        ("Archery", "Shooting"),
        ("Cheese", "Soup"),
        ("speaks French", "speaks German"),
        ("good", "great"),
        ("?", "!"),
    ],
)
def test_sharing_a_family_or_a_word_is_not_enough(a, b):
    assert not is_alike(a, b)
