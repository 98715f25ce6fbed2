"""`calibrate`, `gain` and `watch --beliefs`."""

import numpy as np
import pytest

from johnville.arena.stats.intervals import mean_of


def test_shipped_beliefs_beat_the_rules_which_beat_the_prior(cli, game):
    for score in cli(f"calibrate {game} heuristic --games 40 --seed 0 --json").json["scores"]:
        assert score["loss"]["mean"] < score["rules_loss"]["mean"] < score["prior_loss"]["mean"]


def test_fitted_weights_are_saved_and_score_the_same_when_read(cli):
    line = "calibrate john naive --games 30 --seed 0 --json"
    fitted = cli(f"{line} --fit mine.toml").json
    assert fitted == cli(f"{line} --weights mine.toml").json
    assert fitted["scores"][0]["loss"]["mean"] < fitted["scores"][0]["rules_loss"]["mean"] - 0.1
    assert "already there" in cli(f"{line} --fit mine.toml").err
    assert "should be" in cli("calibrate internville --games 20 --weights mine.toml").err


def test_search_gains_on_a_poor_base(cli):
    options = "--set beats=4 --set players=2 --set reward=margin"
    found = cli(f"gain john search@60:random --games 30 {options} --seed 0 --json").json
    assert found["gain"]["low"] > 0
    assert 0 < found["overruled"] < found["moves"]


def test_a_cooperative_game_is_searched_by_the_whole_team(cli):
    told = cli("gain internville search@20:naive --games 2 --set scenario=probation --seed 0").text
    assert "A team of search gains" in told
    assert "not a search agent" in cli("gain internville naive").err


@pytest.mark.parametrize("only", ["", "--seat 1"])
def test_watch_adds_asides_and_leaves_the_story_as_it_is(cli, game, only, monkeypatch):
    monkeypatch.setattr("johnville.scripts.common.out._width", 1000)
    length = "--set beats=40" if game == "john" else ""  # Long enough for both to give a sign.
    line = f"watch {game} naive heuristic --set players=2 {length} --seed 2 {only}"
    plain, full = (cli(each).out.splitlines() for each in (line, f"{line} --beliefs"))
    asides = [text.strip() for text in full if text.startswith("    [")]
    assert [text for text in full if not text.startswith("    [")] == plain
    believers = {text[1:].partition(",")[0] for text in asides}
    assert believers == ({"Heuristic"} if only else {"Naive", "Heuristic"})


def test_repeating_a_value_within_its_group_does_not_narrow_the_interval():
    values, groups = np.array([1.0, 2, 4, 9]), np.arange(4)
    once, thrice = mean_of(values, groups), mean_of(values.repeat(3), groups.repeat(3))
    assert once.margin == pytest.approx(3.182 * values.std(ddof=1) / 2, rel=1e-3)
    assert thrice.margin == pytest.approx(once.margin)
