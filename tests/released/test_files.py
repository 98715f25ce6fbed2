"""Files that the release wrote, or that its users wrote for it, mean what they meant then."""

import csv
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from johnville import agents
from johnville.agents.network import read_tensors
from johnville.agents.run_folder import Budget, Run
from johnville.arena.match import play_match
from johnville.arena.run.runner import Execution
from johnville.arena.suite import play_suite
from johnville.envs.config import Config
from johnville.envs.dataset import Dataset
from johnville.envs.game import find_game
from johnville.envs.records import Record
from johnville.envs.replay import replay
from johnville.envs.transcripts import read_transcripts

COLUMNS = "observation action_mask action reward returns game_number seat player"


def assert_holds(found, stored, where="it"):
    """Every stored value is still there. A later release may add keys."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(found[key], value, f"{where}.{key}")
    elif isinstance(stored, list):
        for at, pair in enumerate(zip(found, stored, strict=True)):
            assert_holds(*pair, f"{where}[{at}]")
    else:
        assert found == (pytest.approx(stored) if isinstance(stored, float) else stored), where


def read(name):
    return json.loads(Path(name).read_bytes())


def stored_export():
    with np.load("export.npz") as arrays:
        return {column: arrays[column] for column in COLUMNS.split()}


def test_a_scenario_and_a_recipe(game, expected):
    scenario = Config.of(game, {"scenario": "scenario.toml"}).scenario
    assert_holds(scenario.model_dump(mode="json"), expected["scenario"])
    recipe = Run.plan(game, Budget(decisions=1), "recipe.toml").recipe
    assert_holds(recipe.model_dump(mode="json"), expected["recipe"])


def test_a_style_makes_the_same_moves(game, expected):
    seen, style = stored_export(), agents.load("style.toml", game, seed=0)
    assert style.act(seen["observation"], seen["action_mask"]).tolist() == expected["style"]


def test_records_replay(expected):
    for name, stored in expected["records"].items():
        path = Path("records", name)
        record = Record.load(path)
        env = replay(record)
        assert env.record() == [json.loads(x) for x in path.read_bytes().splitlines()[1:]]
        found = {"seed": record.seed, "seated": record.seated, "finished": not env.agents}
        assert_holds(found | {"story": list(record.story())}, stored, name)


def test_an_export_opens_and_its_records_export_alike(game, expected):
    spec, loaded = find_game(game), Dataset.load("export.npz")
    assert len(loaded.action) == expected["export"]["decisions"]
    assert len(list(loaded.episodes())) == expected["export"]["episodes"]
    finished = [Path("records", name) for name, x in expected["records"].items() if x["finished"]]
    for data in (loaded, Dataset.of(spec, read_transcripts(spec, finished))):
        for column, stored in stored_export().items():
            np.testing.assert_array_equal(getattr(data, column), stored, column)


@pytest.mark.parametrize("folder", ["run", "stopped-run"])
def test_a_policy_gives_the_same_probabilities(game, expected, folder):
    seen, rows = stored_export(), expected["rows"]
    logits = agents.load(folder, game).logits(seen["observation"][rows])
    weights = np.exp(logits) * seen["action_mask"][rows]
    stored = expected["runs"][folder]["probabilities"]
    np.testing.assert_allclose(weights / weights.sum(axis=1, keepdims=True), stored, atol=1e-5)


@pytest.mark.parametrize(("folder", "more"), [("run", 256), ("stopped-run", None)])
def test_a_run_resumes(game, expected, folder, more):
    from johnville.agents.training.trainer import train

    stored, run = expected["runs"][folder], Run.load(Path(folder))
    assert (run.seed, run.finished) == (stored["seed"], stored["finished"])
    assert (run.done.decisions, run.budget.decisions) == (stored["decisions"], stored["budget"])
    Path("scenario.toml").unlink()
    done = train(run.continued(game, more and Budget(decisions=more)), Path(folder))
    assert done.finished
    assert done.done.decisions > stored["decisions"]
    curve = [[x.decisions, x.scores] for x in Run.load(Path(folder)).curve]
    assert curve[: len(stored["curve"])] == stored["curve"]
    # Adam counts on from the stored steps.
    tensors, _ = read_tensors(Path(folder, "trainer.safetensors"))
    steps = max(value for name, value in tensors.items() if name.endswith(":step"))
    assert steps > stored["adam_steps"]


@pytest.mark.parametrize("checkpoint", ["finished.checkpoint", "unfinished.checkpoint"])
def test_a_match_resumes_and_ends_with_the_stored_results(game, expected, checkpoint):
    stored, played = read("match.json"), []
    match = play_match(
        game,
        ["style.toml", "naive"],
        games=12_000,
        options={"players": 2, "scenario": "scenario.toml"},
        workers=1,
        checkpoint=checkpoint,
        csv="again.csv",
        on_progress=lambda games, _: played.append(games),
    )
    assert all(games > expected["played_before_the_stop"] for games in played)
    assert bool(played) == (checkpoint == "unfinished.checkpoint")
    assert_holds(asdict(match), stored)
    again, before = (
        list(csv.DictReader(Path(name).read_text(encoding="utf-8").splitlines()))
        for name in ("again.csv", "matchups.csv")
    )
    assert_holds(again, before)


@pytest.mark.parametrize("checkpoint", ["suite.checkpoint", None])
def test_a_frozen_suite_keeps_its_digest_and_scores(game, expected, checkpoint):
    stored = read("leaderboard.json")
    board = asdict(
        play_suite(game, ["heuristic"], "suite.toml", how=Execution(1, None, checkpoint))
    )
    assert (board["status"], board["digest"]) == ("frozen", expected["suite"])
    if checkpoint:
        assert_holds(board, stored)
    else:
        # A network's arithmetic differs a little between processors, so its games may too.
        found, before = (x["entries"][0]["parts"] for x in (board, stored))
        assert_holds(found, {key: before[key] for key in ("among naive", "among style.toml")})
