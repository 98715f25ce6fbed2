"""What a scenario of Everyone is John must hold, and the message when it does not."""

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped
from johnville.engine.john.scenario import Scenario

from support.john.audit import audit
from support.john.table import CHAINS, scenario_data
from support.play import finished


def for_the_table(name="jam", **step):
    steps = [{"text": "stir", "skill": "baking", **step}]
    return {"table_obsessions": [{"name": name, "steps": steps}]}


@pytest.mark.parametrize("name", shipped("john", "scenario"))
def test_a_shipped_scenario_plays_by_the_rules(name):
    for seed in range(5):
        env = finished("john", seed, scenario=name)
        audit(env.record(), env.tables.config.options, env.tables.config.scenario)


def test_obsessions_may_come_in_any_order():
    scenario = Scenario.checked(scenario_data(dict(reversed(CHAINS.items()))), "mine.toml")
    assert [obsession.level for obsession in scenario.obsessions] == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "reads up to format 1, not 2"),
        ({"titel": "x"}, "unknown key 'titel'. Did you mean 'title'"),
        ({"title": " "}, "title: the text is empty"),
        ({"title": "a\x1b[31m"}, "control character"),
        ({"places": ["here"]}, "places: should have at least 2 entries, not 1"),
        ({"places": "here"}, "places: should be a list"),
        ({"skills": ["a", "b", "A"]}, "the skill 'A' is there twice"),
        ({"skills": ["bakin", "a", "b"]}, "obsession 'pie': unknown skill 'baking'.*'bakin'"),
        ({"skills": [f"skill {n}" for n in range(33)]}, "at most 32 entries, not 33"),
        ({"lines": {"dull": []}}, "lines.dull: should have at least 1"),
        ({"pacing": {"dull_percent": 101}}, "pacing.dull_percent: .* The nearest is 100"),
        ({"pacing": {"dull_percent": 0.5}}, "pacing.dull_percent: should be a valid integer"),
        ({"pacing": {"max_naps": True}}, "should be a number, not True"),
        ({"pacing": {"lead_weights": [1, 0, 1]}}, r"lead_weights\[2\]: .* The nearest is 1"),
        ({"pacing": {"wound_percent": [1, 2]}}, "at least 3 entries, not 2"),
        (scenario_data(CHAINS | {"pie": ["baking"] * 4}), r"obsessions\[1\].steps: .* at most 3"),
        (scenario_data(CHAINS | {"pie": ["baking"] * 2}), "at least 2 should be of level 1"),
        (scenario_data(CHAINS | {"PIE": ["baking"]}), "the obsession 'PIE' is there twice"),
        (for_the_table("Pie"), "the obsession 'Pie' is there twice"),
        (for_the_table(skill="bakin"), "obsession 'jam': unknown skill 'bakin'"),
        (for_the_table(deeds=["stir {fod}"]), r"steps\[1\].deeds\[1\]: .*Did you mean 'food'"),
        (for_the_table(deeds="stir {food}"), "deeds: should be a list"),
    ],
)
def test_a_fault_is_named_with_its_file_and_key(change, message):
    with pytest.raises(JohnvilleError, match=f"^mine.toml: .*{message}"):
        Scenario.checked(scenario_data() | change, "mine.toml")
