"""A scenario's deeds and table obsessions reach a room, and nothing that environments make."""

import pickle

import pytest
import tomli_w

from johnville.engine.errors import JohnvilleError
from johnville.engine.john.scenario import Scenario
from johnville.envs.config import Config
from johnville.scripts.serve import _config_of
from johnville.table.rooms.room import begin_with
from johnville.table.rooms.scenarios import ScenarioRegistry

from support.john.table import scenario_data


def written(path, deed=None):
    data = scenario_data()
    if deed:
        step = data["obsessions"][0]["steps"][0]
        step["deeds"] = [deed]
        data["table_obsessions"] = [{"name": "jam", "steps": [step]}]
    path.write_text(tomli_w.dumps(data), "utf-8")
    return path


def test_an_environment_gets_the_same_scenario_with_them_or_without(tmp_path):
    plain, wordy = (
        Config.of("john", {"scenario": written(tmp_path / "mine.toml", deed)}).scenario
        for deed in (None, "stir {food}")
    )
    assert wordy == plain
    assert b"stir" not in pickle.dumps(wordy)
    dump = wordy.model_dump()
    assert "table_obsessions" not in dump
    assert dump["obsessions"][0]["steps"][0].keys() == {"text", "skill", "failure"}


def test_an_environment_still_reports_a_bad_template_and_sees_an_edit(tmp_path):
    Config.of("john", {"scenario": written(tmp_path / "mine.toml", "stir {food}")})
    with pytest.raises(JohnvilleError, match="a brace that is not part of a gap"):
        Config.of("john", {"scenario": written(tmp_path / "mine.toml", "stir {food")})


def test_a_room_stores_them_from_the_hosts_own_file(tmp_path):
    own, *_ = (
        ScenarioRegistry([_config_of(written(tmp_path / "mine.toml", "stir {food}"))])
        .of("john")
        .values()
    )
    stored = Scenario.checked(begin_with(Config.of("john", {}, own), 0).scenario, "the room")
    assert stored.obsessions[0].steps[0].deeds == ("stir {food}",)
    assert stored.table_obsessions[0].steps[0].deeds == ("stir {food}",)
