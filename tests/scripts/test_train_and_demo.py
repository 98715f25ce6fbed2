"""`johnville train` and `johnville demo`."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from johnville.agents.run_folder import Run
from johnville.scripts import demo, train

from support.runs import TINY_RECIPE


@pytest.fixture
def tiny(cli, game):
    Path("tiny.toml").write_text(TINY_RECIPE + "[options]\nplayers = 2\n")
    return f"train {game} --recipe tiny.toml --seed 0"


def test_a_run_is_trained_extended_and_entered_in_the_arena(cli, game, tiny):
    first = cli(f"{tiny} --decisions 1 --set players=3 --json").json
    folder = Path(first["folder"])
    assert (folder.parent, first["finished"]) == (Path("runs"), True)
    assert Run.load(folder).options["players"] == 3

    told = cli(f"train {game} --resume --out {folder} --decisions 1").text
    assert Run.load(folder).done.decisions > first["decisions"]
    assert f"Trained on {Run.load(folder).done.decisions:,} decisions" in told
    assert cli(f"arena {game} {folder} --games 8 --json").json["matchups"][0]["agent"] == str(
        folder
    )


def test_ctrl_c_says_how_to_carry_on_and_that_works(cli, tiny, monkeypatch):
    from johnville.agents.training import trainer

    def interrupted(plan, folder, on_progress, really=trainer.train):
        return really(plan, folder, lambda run: signal.raise_signal(signal.SIGINT))

    with monkeypatch.context() as patch:
        patch.setattr(trainer, "train", interrupted)
        result = cli(f"{tiny} --decisions 100 --out 'my run'")
    assert result.status == 130
    assert cli(result.err.partition("To carry on: johnville ")[2]).status == 0
    run = Run.load(Path("my run"))
    assert (run.finished, run.options["players"]) == (True, 2)


def test_runs_begun_in_the_same_second_get_a_folder_each(cli, tiny, monkeypatch):
    monkeypatch.setattr(train.time, "strftime", lambda *_: "noon")
    assert len({cli(f"{tiny} --decisions 1 --json").json["folder"] for _ in range(2)}) == 2


def test_without_the_train_extra_it_says_what_to_install(cli, game, monkeypatch):
    monkeypatch.setitem(sys.modules, "johnville.agents.training", None)
    result = cli(f"train {game}")
    assert result.status == 2
    assert "the 'train' extra. To install it, run:" in result.err


def test_the_demo_trains_tells_a_game_and_shows_the_scores(cli, game, monkeypatch):
    monkeypatch.setattr(demo, "_GAMES", 100)
    told = cli(f"demo {game} --seconds 0.1 --seed 0 --out one").text
    story, scores = told.split("How it fares")
    assert "Trained" in story
    assert all(name in scores for name in ("random", "naive", "heuristic", "95% interval"))
    figures = cli(f"demo {game} --seconds 0.1 --out two --json").json
    assert "trained" in {standing["agent"] for standing in figures["match"]["standings"]}
    assert Run.load(Path("two")).done.decisions == figures["decisions"]


def test_the_script_runs_by_its_path(tmp_path):
    command = [sys.executable, train.__file__, "--help"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Train an agent by self-play" in done.stdout
