"""The tiny preset: its tree against the engine, and its NashConv against OpenSpiel."""

import importlib
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import exploitability

from johnville.agents.john.sequences import tiny_sequences
from johnville.arena import openspiel
from johnville.arena.match import play_match
from johnville.arena.nashconv import nash_conv, policy_of
from johnville.engine.errors import JohnvilleError

from support import entrants

TINY = {"scenario": "tiny"}


def test_the_tree_predicts_what_the_engine_plays():
    game = tiny_sequences()
    first, second = (policy_of(name).chances[:, game.actions] for name in ("cfr", "random"))
    values = [
        game.worths(np.where(game.seats[:, None] == seat, first, second))[1][seat]
        for seat in (0, 1)
    ]
    played = play_match("john", ["cfr", "random"], 60_000, 0, TINY, workers=1)
    assert played.score("cfr", "random").mean == pytest.approx(np.mean(values), abs=0.007)
    assert np.mean(values) > 0.55


def test_cfr_brings_nash_conv_under_a_hundredth():
    found = nash_conv("cfr")
    assert found.samples is None
    assert found.nash_conv < 0.01


def test_openspiel_finds_the_same_nash_conv():
    game = pyspiel.load_game(openspiel.NAME)
    pyspiel.random_sim_test(game, num_sims=20, serialize=False, verbose=False)
    theirs = exploitability.nash_conv(game, openspiel.AgentPolicy(game, "random"))
    assert theirs > 0.1
    assert nash_conv("random").nash_conv == pytest.approx(theirs)


def test_an_agent_without_probabilities_is_sampled_by_arrays_or_by_views():
    by_arrays, by_views = (nash_conv(x, 2) for x in (entrants.passive, entrants.reads_passively))
    assert by_arrays == by_views
    assert by_views.samples == 2
    assert nash_conv(entrants.dicey, 300).nash_conv == pytest.approx(
        nash_conv("random").nash_conv, abs=0.04
    )


def test_probabilities_on_illegal_actions_are_refused():
    class Careless(entrants.NeverBids):
        def probabilities(self, observation, action_mask):
            return np.full(action_mask.shape, 1 / action_mask.shape[1])

    with pytest.raises(JohnvilleError, match="be 0 where an action is not legal"):
        nash_conv(Careless)


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "johnville.arena.openspiel")
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(JohnvilleError, match=r'pip install .*\[openspiel\]"'):
        importlib.import_module("johnville.arena.openspiel")
    with pytest.raises(JohnvilleError, match=r'pip install .*\[ray\]"'):
        play_match("john", ["naive"], ray="head:6379")
