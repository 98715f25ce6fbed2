"""`johnville train` and `johnville demo`."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from johnville import agents
from johnville.agents.recipe import Recipe
from johnville.agents.run_folder import Run
from johnville.envs.game import find_game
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


def test_any_recipe_key_is_set_on_the_command_line_and_past_checkpoints_play(cli, game, tiny):
    settings = "hidden=8,4", "Learning-Rate=1e-3", "keep_checkpoints=true", "players=3", "start="
    settings += "opponents={naive = 0.5}", "variety=[{}, {players = 2}]"
    cli(f"{tiny} --decisions 400 --out run " + " ".join(f"--set '{each}'" for each in settings))
    cli(f"train {game} --resume --out run --decisions 1")
    run = Run.load(Path("run"))
    recipe = run.recipe
    assert (recipe.hidden, recipe.learning_rate, recipe.tables) == ((8, 4), 0.001, 16)
    assert (recipe.opponents, recipe.variety) == ({"naive": 0.5}, ({}, {"players": 2}))
    assert run.options["players"] == 3

    kept = sorted(Path("run/checkpoints").iterdir())
    assert [int(path.stem) for path in kept] == sorted({point.decisions for point in run.curve})
    first, *_, last, final = (agents.load(path, game).layers[0][0] for path in [*kept, "run"])
    assert (last == final).all()
    assert (first != final).any()


def test_no_recipe_key_has_the_name_of_an_option(game):
    assert not Recipe.model_fields.keys() & find_game(game).options.model_fields.keys()


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("learning_rte=1", "Did you mean 'learning_rate'"),
        ("hidden=64,wide", "bad option: hidden[2]: should be a valid integer"),
        ("hidden=", "bad option: hidden: should have at least 1"),
        ("opponents=naive", "--set opponents takes a TOML value"),
        ("opponents={nave=1}", "bad option: opponents: "),
        ("variety=[{players=99}]", "bad option: variety[1]: players"),
        ("format=2", "option or recipe key"),
    ],
)
def test_a_bad_recipe_key_is_refused_before_any_work(cli, tiny, setting, message):
    result = cli(f"{tiny} --set '{setting}'")
    assert (result.status, Path("runs").exists()) == (2, False)
    assert message in result.err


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
