"""Users' agents: in a process of their own, repeatable, and unable to spoil a match."""

import re
from dataclasses import replace

import pytest

from johnville.arena.match import play_match
from johnville.engine.errors import JohnvilleError

SOUND = ["heuristic", "naive"]
FAULTS = {
    "raises": r"raised KeyError: '\x1b[2J lost' (",
    "raises_late": "raised ZeroDivisionError",
    "raises_when_made": "raised RuntimeError: no weights",
    "hangs": f"gave no answer in 2 seconds ({re.__file__}",
    "hangs_on_events": f"gave no answer in 2 seconds ({re.__file__}",
    "dies": "ended its process with status 3",
    "exits": "raised SystemExit",
    "illegal": "may not play 0 (wait) now",
    "mute": "actions are whole numbers, not None",
    "misspells": "'bid_lots' is not among the legal actions: bid_0, bid_1",
}


def test_every_faulty_entrant_is_named_and_the_rest_play_as_if_it_had_never_entered():
    faulty = {name: f"support.entrants:{name}" for name in FAULTS}
    entrants = faulty | {name: name for name in SOUND}
    match = play_match("john", entrants, 20_000, 0, {"beats": 4}, timeout=2, workers=1)
    reasons = {failure.agent: failure.reason for failure in match.failures}
    assert reasons.keys() == FAULTS.keys()
    for name, reason in FAULTS.items():
        assert reason in reasons[name]
    assert replace(match, failures=[]) == play_match("john", SOUND, 20_000, 0, {"beats": 4})


def test_with_no_sound_matchup_there_is_still_a_report(game):
    match = play_match(game, ["cfr" if game == "john" else "optimal"], 100, 0, workers=1)
    [failure] = match.failures
    assert "plays only the scenario" in failure.reason
    assert {each.agent for each in match.matchups} <= {"naive"}


def test_a_misspelt_import_is_bad_input():
    with pytest.raises(JohnvilleError, match="Did you mean 'passive'"):
        play_match("john", ["support.entrants:pasive"], 8)


def test_agents_that_use_the_global_dice_repeat_on_any_workers_and_print_no_output(
    capfd, tmp_path, monkeypatch
):
    # Workers that are left from this match must find a module that is new to them.
    play_match("john", ["naive"], 8, 0, workers=2)
    (tmp_path / "newcomer.py").write_text("from support.entrants import reads")
    monkeypatch.syspath_prepend(tmp_path)
    entrants, options = ["newcomer:reads", "support.entrants:dicey"], {"scenario": "tiny"}
    alone, shared = (play_match("john", entrants, 200, 0, options, workers=x) for x in (1, 2))
    assert alone == shared
    assert alone.failures == []
    assert capfd.readouterr().out == ""


def test_a_function_passed_from_python_plays_under_its_name():
    def always_first(observation, action_mask):
        return action_mask.argmax(axis=1)

    match = play_match("john", [always_first], 400, 0, workers=1)
    assert match.score("always_first", "naive").high < 0.25
