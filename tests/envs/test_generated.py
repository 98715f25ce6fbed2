"""Scenarios that a number makes, and scenarios given as mappings."""

import hashlib

import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.agents.recipe import Recipe
from johnville.agents.solo import SoloVectorEnv
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import read_toml, shipped
from johnville.engine.generated import HELD_OUT, MAX_NUMBER, generated_number
from johnville.envs.api.batch import BatchGame
from johnville.envs.config import Config
from johnville.envs.records import Record

DIGESTS = {"john": "0ef3607ede625a89", "internville": "6431b7d5b46a54c5"}


def generated(game, number):
    return Config.of(game, {"scenario": f"generated:{number}"}).scenario


def test_each_number_makes_the_same_scenario_in_every_release(game):
    numbers = [*range(200), HELD_OUT[0], MAX_NUMBER]
    dumps = [generated(game, x).model_dump_json(exclude_defaults=True) for x in numbers]
    assert hashlib.sha256("".join(dumps).encode()).hexdigest()[:16] == DIGESTS[game]


def test_they_differ_in_what_an_agent_meets():
    johns, settings = ([generated(x, n) for n in range(30)] for x in ("john", "internville"))
    assert len({x.pacing for x in johns}) == 30
    assert len({(len(x.skills), len(x.obsessions)) for x in johns}) > 4
    assert len({len(x.encounters) for x in settings}) == 4
    assert len({"".join(name[0] for name in x.abilities) for x in settings}) == 30


@pytest.mark.parametrize("form", ["name", "mapping"])
def test_a_game_of_one_is_recorded_and_read_back(game, form, tmp_path):
    scenario = "Generated: 7" if form == "name" else generated(game, 7).model_dump()
    config = Config.of(game, {"scenario": scenario, "record": True})
    record = play_games(config, [agents.load("heuristic", game, seed=0)] * 4, 1, 0).record(0)
    record.save(tmp_path / "game.jsonl")
    assert Record.load(tmp_path / "game.jsonl").config.scenario == generated(game, 7)
    assert record.events[-1]["event"] == "end"


@pytest.mark.parametrize(
    "name", ["generated:", "generated:-1", "generated:1.5", f"generated:{2**63}"]
)
def test_anything_but_a_whole_number_is_refused(game, name):
    with pytest.raises(JohnvilleError, match="takes a whole number"):
        Config.of(game, {"scenario": name})


def test_a_bad_mapping_is_refused_with_its_key(game):
    with pytest.raises(JohnvilleError, match="the scenario: title"):
        Config.of(game, {"scenario": generated(game, 0).model_dump() | {"title": ""}})


def test_a_recipe_spells_out_a_range_and_no_shipped_one_trains_on_the_held_out(game):
    variety = Recipe(format=1, variety=[{"scenario": "generated:3-4", "players": 2}]).variety
    assert variety == tuple({"scenario": f"generated:{x}", "players": 2} for x in (3, 4))
    for path in shipped(game, "recipe").values():
        recipe = read_toml(Recipe, path)
        numbers = {generated_number(x.get("scenario")) for x in (recipe.options, *recipe.variety)}
        assert not any(number in HELD_OUT for number in numbers - {None})


@pytest.mark.parametrize("record", [False, True])
def test_each_table_of_a_list_plays_and_records_as_a_batch_of_its_own_scenario(game, record):
    scenarios = ["generated:1", generated(game, 2).model_dump(), "generated:3"]

    def played(scenario):
        env = BatchGame(Config.unrendered(game, {"scenario": scenario, "record": record}), 5)
        turn = env.reset(seed=0)
        for _ in range(12):
            turn = env.step(turn.action_mask.argmax(axis=1))
        return env

    mixed, alone = played(scenarios), [played(each) for each in scenarios]
    for table in range(5):
        assert mixed.record(table) == alone[table % 3].record(table)
        assert mixed.view(table, 0) == alone[table % 3].view(table, 0)
    assert mixed.record(1) != alone[0].record(1)


def test_a_list_is_for_many_tables_of_one_size(game):
    with pytest.raises(JohnvilleError, match="for environments of many tables"):
        Config.of(game, {"scenario": ["generated:1"]})
    with pytest.raises(JohnvilleError, match="1 to 2,048 scenarios, not 0"):
        Config.unrendered(game, {"scenario": []})
    pair = generated(game, 2).model_dump() | {"options": {"players": 2}}
    with pytest.raises(JohnvilleError, match="different numbers of seats"):
        Config.unrendered(game, {"scenario": ["generated:1", pair]})
    env = SoloVectorEnv(3, game, scenario=["generated:1", pair], players=3)
    assert len(env.reset(seed=0)[0]) == 3
