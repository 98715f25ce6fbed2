"""Whole runs: learning, files, stopping and carrying on."""

import shutil
import signal
import sys

import numpy as np
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.agents.network import POLICY_FILE, read_tensors
from johnville.agents.run_folder import CURVE_FILE, RUN_FILE, TRAINER_FILE, Budget, Run
from johnville.agents.training import trainer
from johnville.agents.training.trainer import train
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config

from support.games import FACTS
from support.runs import TINY_RECIPE, contents


@pytest.fixture(scope="module")
def trained(game, tmp_path_factory):
    # Smaller rollouts than the shipped recipe's make more of a few seconds.
    recipe, folder = tmp_path_factory.mktemp("recipe") / "a.toml", tmp_path_factory.mktemp("run")
    recipe.write_text("format = 1\ntables = 128\nrollout = 8192\nminibatch = 1024")
    train(Run.plan(game, Budget(decisions=FACTS[game].decisions_to_learn), recipe, seed=0), folder)
    return folder


@pytest.fixture
def tiny_plan(game, tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY_RECIPE)
    return Run.plan(game, Budget(decisions=600), tmp_path / "tiny.toml", seed=0)


def updates_made(folder):
    tensors, _ = read_tensors(folder / TRAINER_FILE)
    return {value.item() for name, value in tensors.items() if name.endswith(":step")}


def test_a_short_run_learns(trained):
    first, *_, last = (next(iter(point.scores.values())) for point in Run.load(trained).curve)
    assert last > 1.2 * first > 0


def test_it_leaves_a_policy_a_checkpoint_a_curve_and_logs_but_no_pickle(trained):
    names = {path.name for path in trained.iterdir()}
    assert names == {POLICY_FILE, TRAINER_FILE, RUN_FILE, CURVE_FILE, "tensorboard"}
    assert (trained / CURVE_FILE).read_bytes().startswith(b"\x89PNG")
    logs = EventAccumulator(str(trained / "tensorboard")).Reload()
    assert len(logs.Scalars("score/among naive")) > 1


def test_the_reloaded_bot_plays_a_thousand_legal_games_and_at_any_table(game, trained):
    bot = agents.load(trained, game, seed=0)
    for games, variant in [(1000, {}), *((20, each) for each in FACTS[game].variants)]:
        config = Config.of(game, {**variant, "on_illegal": "raise"})
        assert play_games(config, [bot] * config.options.players, games, seed=0).done.all()


def test_a_seed_repeats_a_run_that_is_counted_in_decisions(tiny_plan, tmp_path):
    for name in "ab":
        train(tiny_plan, tmp_path / name)
    one, other = (read_tensors(tmp_path / name / POLICY_FILE)[0] for name in "ab")
    np.testing.assert_equal(one, other)


def test_a_recipes_precision_holds_for_its_run_alone(game, tmp_path):
    (tmp_path / "rough.toml").write_text(f'{TINY_RECIPE}\nmatmul_precision = "medium"')
    plan, during = Run.plan(game, Budget(decisions=600), tmp_path / "rough.toml", seed=0), set()
    train(plan, tmp_path / "run", lambda _: during.add(torch.get_float32_matmul_precision()))
    assert during == {"medium"}
    assert torch.get_float32_matmul_precision() == "highest"


def test_ctrl_c_keeps_the_work_and_the_run_resumes_from_it(game, tiny_plan, tmp_path):
    def interrupt(run):
        if run.done.decisions:
            signal.raise_signal(signal.SIGINT)

    folder, handler = tmp_path / "run", signal.getsignal(signal.SIGINT)
    stopped = train(tiny_plan, folder, interrupt)
    assert signal.getsignal(signal.SIGINT) is handler
    assert 0 < stopped.done.decisions < 600
    assert Run.load(folder) == stopped
    [updates] = updates_made(folder)

    resumed = train(Run.load(folder).continued(game, None), folder)
    assert resumed.finished
    assert resumed.curve[: len(stopped.curve)] == stopped.curve
    assert min(updates_made(folder)) > updates


def test_resuming_starts_from_the_saved_weights_and_moments(game, trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "run")
    plan = Run.load(folder).continued(game, Budget(decisions=10**6))
    train(plan, folder, lambda run: signal.raise_signal(signal.SIGINT))
    before, after = (read_tensors(each / TRAINER_FILE)[0] for each in (trained, folder))
    np.testing.assert_equal(after, before)


def test_a_finished_run_goes_on_only_with_more_to_do(game, trained):
    run = Run.load(trained)
    with pytest.raises(JohnvilleError, match="add --seconds"):
        run.continued(game, None)
    assert run.continued(game, Budget(decisions=5)).budget.decisions == run.done.decisions + 5


def test_a_folder_with_anything_in_it_is_never_overwritten(tiny_plan, trained, tmp_path):
    for folder in (trained, tmp_path):
        before = contents(folder)
        with pytest.raises(JohnvilleError, match="is not empty"):
            train(tiny_plan, folder)
        assert contents(folder) == before


@pytest.mark.parametrize("name", [RUN_FILE, TRAINER_FILE])
def test_a_damaged_run_is_not_resumed_or_touched(game, trained, tmp_path, name):
    folder = shutil.copytree(trained, tmp_path / "run")
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    before = contents(folder)
    with pytest.raises(JohnvilleError, match=f"{name} is damaged"):
        train(Run.load(folder).continued(game, Budget(decisions=1)), folder)
    assert contents(folder) == before


def test_a_folder_has_one_trainer_at_a_time_and_a_stale_one_loses_no_work(
    game, tiny_plan, tmp_path
):
    folder = tmp_path / "run"
    plan = train(tiny_plan, folder).continued(game, Budget(decisions=1))

    def second_trainer(run):
        with pytest.raises(JohnvilleError, match="run is in use"):
            train(plan, folder)

    train(plan, folder, second_trainer)
    before = contents(folder)
    with pytest.raises(JohnvilleError, match="has just been trained further"):
        train(plan, folder)
    assert contents(folder) == before


@pytest.mark.parametrize("resumes", [True, False])
@pytest.mark.parametrize("during", ["scores_of", "save_trainer"])
def test_a_run_killed_before_its_first_save_goes_on(
    game, tiny_plan, tmp_path, monkeypatch, during, resumes
):
    folder = tmp_path / "run"
    with monkeypatch.context() as patch:
        patch.setattr(trainer, during, lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            train(tiny_plan, folder)
    assert train(Run.load(folder).continued(game, None) if resumes else tiny_plan, folder).finished


def test_a_folder_with_only_the_logs_of_a_killed_run_is_trained_into(tiny_plan, tmp_path):
    (tmp_path / "run" / "tensorboard").mkdir(parents=True)
    (tmp_path / "run" / f".{POLICY_FILE}.1.partial").touch()
    assert train(tiny_plan, tmp_path / "run").finished
