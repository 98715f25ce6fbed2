"""The ways to name an agent."""

import shutil
import sys

import pytest

from johnville import agents
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped

from support.play import batch

OWN_BOTS = """
def function(observation, action_mask):
    return action_mask.argmax(axis=1)

class Bot:
    seed = None

    def act(self, observation, action_mask):
        return function(observation, action_mask)

    def reseed(self, seed):
        self.seed = seed

class Needy(Bot):
    def __init__(self, depth): ...

def factory():
    return Bot()

instance = Bot()
number = 3
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    (tmp_path / "empty").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    yield
    sys.modules.pop("own_bots", None)


def first_actions(name, game):
    _, turn = batch(game, 16)
    return agents.load(name, game, seed=0).act(turn.observation, turn.action_mask).tolist()


@pytest.mark.parametrize("attribute", ["function", "Bot", "factory", "instance"])
def test_an_attribute_may_be_an_agent_make_one_or_be_its_act(game, attribute):
    expected = batch(game, 16)[1].action_mask.argmax(axis=1).tolist()
    assert first_actions(f"own_bots:{attribute}", game) == expected


def test_an_imported_agent_is_seeded_if_it_can_be(game):
    seeds = [agents.load("own_bots:Bot", game, seed).seed for seed in (1, 1, 2)]
    assert seeds[0] == seeds[1] != seeds[2]


def test_a_name_may_be_in_any_case(game):
    assert first_actions(" Heuristic", game) == first_actions("heuristic", game)


def test_a_style_file_is_an_agent_and_a_fault_in_it_is_named(game, tmp_path):
    path = shutil.copy(shipped(game, "style")["heuristic"], tmp_path / "mine.TOML")
    assert first_actions(path, game) == first_actions("heuristic", game)
    path.write_text(path.read_text() + "\nwhimsy = 1\n")
    with pytest.raises(JohnvilleError, match=r"mine.TOML: style: unknown key 'whimsy'"):
        agents.load(path, game)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("heuristc", "unknown agent 'heuristc'. Did you mean 'heuristic'"),
        ("own_bots:Bott", "Did you mean 'Bot'"),
        ("own_bots:number", "is not an agent"),
        ("own_bots:Needy", "is not an agent"),
        ("absent_bots:Bot", "No module named 'absent_bots'"),
        ("empty", "empty is not a run folder"),
        ("runs/absent", "is not a run folder"),
        ("~runs/absent", "is not a run folder"),
        ("absent.toml", "No such file"),
        ("absent.safetensors", "No such file"),
        ("model.zip", "would run pickle"),
        (None, "named by text or a path"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(game, name, message):
    with pytest.raises(JohnvilleError, match=message):
        agents.load(name, game)


def test_a_misspelt_game_gets_the_nearest(game):
    with pytest.raises(JohnvilleError, match=f"Did you mean '{game}'"):
        agents.load("random", game + "x")
