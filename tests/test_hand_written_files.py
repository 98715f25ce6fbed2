"""Recipes, suites and deeds as people type them: the same result, or the cause."""

import pytest

from johnville.agents.run_folder import read_recipe
from johnville.arena.suite_file import Suite
from johnville.engine.errors import JohnvilleError
from johnville.engine.john.scenario import Step
from johnville.envs.game import find_game

SUITE = 'name = "s"\nseed = 0\ndeals = 2\nplayers = [3]\nscenarios = ["{}"]\nopponents = ["{}"]'


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "a.toml").write_text(f"format = 1\n{text}", "utf-8")
        return tmp_path / "a.toml"

    return save


@pytest.mark.parametrize(
    "line",
    [
        r'start = "runs\new"',
        r'start = "runs\first\best.safetensors"',
        r'opponents = { "styles\timid.toml" = 0.5 }',
        r'options = { scenario = "mine\ferry.toml" }',
    ],
)
def test_a_windows_path_in_a_recipe_is_explained(game, saved, line):
    with pytest.raises(JohnvilleError, match=r"a\.toml: .*backslash.*write /"):
        read_recipe(find_game(game), saved(line), {})


@pytest.mark.parametrize("names", [(r"mine\ferry.toml", "naive"), ("generated:7", r"runs\new")])
def test_a_windows_path_in_a_suite_is_explained(game, saved, names):
    with pytest.raises(JohnvilleError, match=r"a\.toml: .*backslash.*write /"):
        Suite.read(game, saved(SUITE.format(*names)))


@pytest.mark.parametrize("typed", ["Generated:7", "generated: 7", "generated:007"])
def test_a_generated_scenario_gives_a_suite_one_digest_however_it_is_typed(game, saved, typed):
    clean = Suite.read(game, saved(SUITE.format("generated:7", "naive"))).digests_of_settings()
    assert Suite.read(game, saved(SUITE.format(typed, "naive"))).digests_of_settings() == clean


@pytest.mark.parametrize("typed", ["generated:4-5", "Generated: 4 - 5", "generated:4\u20135"])
def test_a_span_of_generated_scenarios_is_read_however_it_is_typed(game, saved, typed):
    recipe = read_recipe(find_game(game), saved(f'variety = [{{ scenario = "{typed}" }}]'), {})
    assert recipe.variety == ({"scenario": "generated:4"}, {"scenario": "generated:5"})


def test_a_misspelt_prediction_is_blamed_on_its_file_and_key(saved):
    path = saved('memory = 8\npredicts = ["rivals.lastbid"]')
    with pytest.raises(JohnvilleError, match=r"a\.toml: predicts: .*Did you mean 'rivals.last_bid"):
        read_recipe(find_game("john"), path, {})


@pytest.mark.parametrize(
    ("typed", "deed"),
    [
        ("Salt {food}.", "salt {food}"),
        ("ask {person} about Norway", "ask {person} about Norway"),
        ("DJ for {person}...", "DJ for {person}..."),
    ],
)
def test_a_deed_written_as_a_sentence_fits_inside_one(typed, deed):
    step = Step.checked({"text": "cook", "skill": "Cooking", "deeds": [typed]}, "a")
    assert step.deeds == (deed,)
