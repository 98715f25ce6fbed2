"""Resuming a run."""

import json
import subprocess
import sys
from functools import partial

import pytest

from johnville.arena.match import play_match
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped

PAIR = ["heuristic", "naive"]


KILLED_MIDWAY = """
import os, sys
from johnville.arena.checkpoint import Checkpoint
from johnville.arena.match import play_match

Checkpoint.is_due = True
play_match(
    "john", ["heuristic", "champion"], 4000, workers=1, checkpoint=sys.argv[1],
    options={"beats": 4},
    on_progress=lambda played, total: played > 2500 and os.kill(os.getpid(), 9),
)
"""


def test_a_run_killed_within_a_block_resumes_where_it_was_to_the_same_result(tmp_path):
    path, seen = tmp_path / "run.json", []
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY, path]).returncode == -9
    saved = json.loads(path.read_text())
    assert saved["tally"]["deals"] > 0 < saved["block"]["pieces"]
    run = partial(play_match, "john", ["heuristic", "champion"], 4000, options={"beats": 4})
    resumed = run(workers=1, checkpoint=path, on_progress=lambda played, _: seen.append(played))
    assert 2500 < seen[0] < seen[-1] == 4000
    assert resumed == run(saved["seed"], workers=1)


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[:-20], lambda text: text.replace('"deals": 1,', '"deals": 7,')],
    ids=["cut off", "one digit"],
)
def test_a_damaged_checkpoint_is_refused_and_kept(tmp_path, damage):
    path = tmp_path / "run.json"
    play_match("john", PAIR, 8, 0, checkpoint=path)
    path.write_text(damaged := damage(path.read_text()))
    with pytest.raises(JohnvilleError, match=r"run\.json is damaged"):
        play_match("john", PAIR, 8, 0, checkpoint=path)
    assert path.read_text() == damaged


def test_records_cannot_begin_partway_through_a_run(tmp_path):
    play_match("john", PAIR, 8, 0, checkpoint=tmp_path / "run.json")
    with pytest.raises(JohnvilleError, match="were not recorded into"):
        play_match("john", PAIR, 8, 0, checkpoint=tmp_path / "run.json", record=tmp_path / "games")


@pytest.mark.parametrize("change", [{"seed": 1}, {"games": 9}, {"options": {"beats": 5}}, {}])
def test_the_checkpoint_of_another_run_is_refused_and_kept(tmp_path, change):
    style, path = tmp_path / "mine.toml", tmp_path / "run.json"
    style.write_bytes(shipped("john", "style")["heuristic"].read_bytes())
    run = {"entrants": [style], "games": 8, "seed": 0, "checkpoint": path}
    assert play_match("john", **run) == play_match("john", **run)
    if not change:
        style.write_bytes(shipped("john", "style")["miser"].read_bytes())
    before = path.read_bytes()
    with pytest.raises(JohnvilleError, match="checkpoint of another run"):
        play_match("john", **(run | change))
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", ["my notes", "{}", '{"format": 2}'])
def test_a_file_that_is_no_checkpoint_is_left_alone(tmp_path, content):
    path = tmp_path / "notes"
    path.write_text(content)
    with pytest.raises(JohnvilleError, match="is not a checkpoint"):
        play_match("john", PAIR, 8, 0, checkpoint=path)
    assert path.read_text() == content
