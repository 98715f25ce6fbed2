"""The keywords that every game takes, and the message for a bad one."""

import shutil
import tomllib

import pytest

import johnville
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped
from johnville.envs.config import Config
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


def test_a_word_may_be_typed_in_any_case_and_spacing(game):
    for variant in FACTS[game].variants:
        typed = {
            key: f" {value.upper().replace('_', ' ').replace('-', ' ')} "
            for key, value in variant.items()
            if isinstance(value, str) and key != "scenario"
        }
        assert Config.of(game, variant | typed).options == Config.of(game, variant).options


def without_tables(game):
    """A shipped scenario's keys above its first heading, and the rest, with no options."""
    texts = (path.read_text("utf-8") for path in shipped(game, "scenario").values())
    text = next(text for text in texts if "options" not in tomllib.loads(text))
    top, bracket, rest = text.partition("\n[")
    return top, bracket + rest


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("players = 2.5", "options: players: should be a valid integer"),
        ("playrs = 2", "options: unknown key 'playrs'. Did you mean 'players'"),
        ("scenario = 'other'", "options: a scenario cannot name another"),
    ],
)
def test_a_scenarios_bad_option_is_refused_even_if_overridden(game, tmp_path, line, message):
    (tmp_path / "a.toml").write_text(f"\n[options]\n{line}".join(without_tables(game)), "utf-8")
    with pytest.raises(JohnvilleError, match=f"a.toml: {message}"):
        module_of(game).env(scenario=tmp_path / "a.toml", players=3)


def test_a_key_that_slipped_under_a_heading_is_found(game, tmp_path):
    text = "".join(without_tables(game)).replace("\nintro =", "\n[options]\nintro =")
    (tmp_path / "a.toml").write_text(text, "utf-8")
    with pytest.raises(JohnvilleError, match=r"intro: .* There is one under \[options\]"):
        module_of(game).env(scenario=tmp_path / "a.toml")


def test_another_games_scenario_is_called_that(game):
    other = next(name for name in johnville.GAMES if name != game)
    with pytest.raises(JohnvilleError, match=f"is a scenario for {other}, not {game}"):
        module_of(game).env(scenario=next(iter(shipped(other, "scenario").values())))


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


def test_a_scenario_file_is_read_again_after_an_edit_of_the_same_length(game, tmp_path):
    usual = Config.of(game, {})
    text = shipped(game, "scenario")[usual.options.scenario].read_text("utf-8")
    path, title = tmp_path / "own.toml", usual.scenario.title
    for wanted in (title, title[::-1], title):
        path.write_text(text.replace(f'"{title}"', f'"{wanted}"', 1), "utf-8")
        assert Config.of(game, {"scenario": str(path)}).scenario.title == wanted
