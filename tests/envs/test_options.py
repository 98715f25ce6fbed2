"""The keywords that every game takes, and the message for a bad one."""

import shutil

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped
from johnville.envs.game import find_game

from support.games import FACTS
from support.play import aec, finished, module_of


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": 3}, "unknown option 'player'. Did you mean 'players'"),
        ({"players": 9}, "players: .* The nearest is 8"),
        ({"players": 0}, "players: .* The nearest is"),
        ({"players": 2.5}, "players: should be a valid integer, not 2.5"),
        ({"players": True}, "players: should be a number, not True"),
        ({"on_illegal": "rase"}, "Did you mean 'raise'"),
        ({"render_mode": "rgb"}, "Did you mean 'rgb_array'"),
        ({"max_cycles": 0}, "max_cycles: .* The nearest is 1"),
        ({"scenario": "absent.toml"}, "absent.toml: No such file"),
        ({"scenario": None}, "scenario: should be a valid string"),
    ],
)
def test_a_bad_option_is_named_with_the_nearest_valid_value(game, options, message):
    with pytest.raises(JohnvilleError, match=message):
        module_of(game).env(**options)


def test_a_misspelt_reward_or_scenario_gets_the_nearest(game):
    for option, names in ("reward", FACTS[game].rewards), ("scenario", shipped(game, "scenario")):
        for name in names:
            with pytest.raises(JohnvilleError, match=f"Did you mean '{name}'"):
                module_of(game).env(**{option: name + "x"})


def test_the_variants_of_the_shared_tests_try_every_option(game):
    tried = {option for variant in FACTS[game].variants for option in variant}
    assert tried == set(find_game(game).options.model_fields)


def test_a_scenario_may_be_a_path(game, tmp_path):
    for name, path in shipped(game, "scenario").items():
        own = shutil.copy(path, tmp_path / "mine.toml")
        assert finished(game, scenario=own).record() == finished(game, scenario=name).record()


@pytest.mark.parametrize(
    ("options", "message"), [({"sheet": []}, "Did you mean 'sheets'"), ([{}], "should be a dict")]
)
def test_a_slip_in_resets_options_is_not_passed_over(game, options, message):
    with pytest.raises(JohnvilleError, match=message):
        aec(game).reset(options=options)
