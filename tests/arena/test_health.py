"""The health figures, against the same counts taken from decoded records."""

import re
from collections import Counter

import numpy as np
import pytest

from johnville import agents
from johnville.agents.base import reseed_all
from johnville.agents.lineup import play_games, recording
from johnville.arena.health.check import check_scenario
from johnville.arena.health.figures import Ratio, Sample
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped
from johnville.engine.seeds import spawn
from johnville.envs.config import Config

GAMES = 60


def figures_and_events(scenario):
    health = check_scenario(scenario, "heuristic", GAMES, 0)
    agent, seed = agents.load("heuristic", health.game), spawn(0, "from 0").item()
    reseed_all([agent], seed)
    tables = play_games(recording(Config.of(health.game, health.options)), [agent] * 4, GAMES, seed)
    events = {}
    for table in range(GAMES):
        for event in tables.record(table).events:
            events.setdefault(event["event"], []).append(event)
    return {figure.key: figure.value for figure in health.figures}, events


def test_johns_figures_agree_with_the_records():
    figures, events = figures_and_events("minneapolis")
    bids = np.array([max(test["bids"]) for test in events["control"]])
    spent = bids.sum() + sum(roll["spend"] for roll in events["roll"])
    given = sum(x["willpower"] for x in events["sheet"]) + 4 * sum(x["nap"] for x in events["lull"])
    shares = [
        (x in end["winners"]) / len(end["winners"]) for end in events["end"] for x in range(4)
    ]
    build = [(len(sheet["skills"]), sheet["level"]) == (3, 2) for sheet in events["sheet"]]
    expected = {
        "tests_won_with_2": (bids >= 2).mean(),
        "tests_unbid": (bids == 0).mean(),
        "willpower_spent": spent / given,
        "deaths": np.mean([end["reason"] == "death" for end in events["end"]]),
        "move_on": len(events["move_on"]) / len(events["move_on"] + events["follow"]),
        "skills_3_level_2_wins": np.array(shares)[build].mean(),
        "seat_1_wins": np.mean(shares[1::4]),
    }
    assert {key: figures[key] for key in expected} == pytest.approx(expected)
    assert figures["always_move_on_wins"] < 0.15


def test_internvilles_figures_agree_with_the_records():
    figures, events = figures_and_events("cyberpunk")
    last = max(result["encounter"] for result in events["result"])
    moves = Counter(action for each in events["moves"] for action in each["actions"])
    setbacks = moves["erase_tick"] + moves["take_weakness"] + moves["take_strike"]
    saved = [(x["encounter"], x["result"]) == (last, "overcome") for x in events["result"]]
    expected = {
        "finale_won": sum(saved) / GAMES,
        "interns_out": len(events["out"]) / len(events["sheet"]),
        "tick": moves["erase_tick"] / setbacks,
        "passion_down": np.mean([job["adjust"] == -1 for job in events["job"]])
        * len(events["job"])
        / len(events["die"]),
    }
    assert {key: figures[key] for key in expected} == pytest.approx(expected)


def test_the_letters_cost_nothing_to_an_agent_that_never_reads_them():
    def cost(agent):
        figures = check_scenario("cyberpunk", agent, 1000, 0).figures
        return next(figure.value for figure in figures if figure.key == "letters_cost")

    assert cost("naive") == 0
    assert cost("heuristic") > 0.05


@pytest.mark.parametrize("sheets", ["chosen", "dealt"])
def test_the_letters_are_withheld_from_the_history_too(sheets):
    health = check_scenario("cyberpunk", "signaller", 300, 0, options={"sheets": sheets})
    cost = next(figure.value for figure in health.figures if figure.key == "letters_cost")
    assert 0 < abs(cost) < 0.15  # Its team makes up for most of the loss by signalling.


def test_a_setting_with_one_letter_has_none_to_ignore():
    figures = check_scenario("one-letter", "heuristic", GAMES, 0).figures
    assert "letters_cost" not in {figure.key for figure in figures}


def test_an_author_is_shown_a_dominant_build(tmp_path):
    text = shipped("john", "scenario")["minneapolis"].read_text("utf-8")
    data = re.sub(r"^\[pacing\].*?(?=^\[|\Z)", "", text, flags=re.M | re.S)
    path = tmp_path / "lopsided.toml"
    path.write_text(f"{data}\n[pacing]\nbase_beats = 2\nbeats_per_voice = 0\n", "utf-8")
    health = check_scenario(path, "heuristic", 2000, 0)
    wins = {figure.key: figure for figure in health.figures}
    assert not health.healthy
    assert wins["skills_2_level_1_wins"].value > wins["skills_2_level_3_wins"].value + 0.05
    assert wins["skills_2_level_1_wins"].advice == "Lower number 1 of pacing.lead_weights."
    assert wins["willpower_spent"].advice == "Raise pacing.base_beats."


def test_an_agent_that_reads_views_can_be_checked():
    by_view, by_arrays = (
        check_scenario("tiny", f"support.entrants:{name}", 5, 0).figures
        for name in ("reads_passively", "passive")
    )
    assert by_view == by_arrays


@pytest.mark.parametrize(
    ("wins", "least", "most", "healthy"),
    [(260, 0.25, 0.25, True), (330, 0.25, 0.25, False), (260, 0.1, 0.25, False)],
)
def test_only_an_exact_target_allows_for_sampling_error(wins, least, most, healthy):
    sample = Sample("", "", np.arange(1000) < wins, np.ones(1000), least, most)
    ratio = Ratio(sample)
    ratio.add(sample)
    assert ratio.figure().healthy == healthy
    assert ratio.figure().margin == pytest.approx(0.028, abs=0.002)


@pytest.mark.parametrize(
    ("content", "message"),
    [("a = 1", "is not a scenario"), ("[", "not valid TOML"), ("encounters = []", "is missing")],
)
def test_a_bad_file_is_explained(tmp_path, content, message):
    (tmp_path / "mine.toml").write_text(content)
    with pytest.raises(JohnvilleError, match=message):
        check_scenario(tmp_path / "mine.toml")
