"""Resuming a run."""

import json
import subprocess
import sys

import pytest

from johnville.arena.match import play_match
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped

PAIR = ["heuristic", "naive"]


KILLED_MIDWAY = """
import os, sys
from johnville.arena import runner
from johnville.arena.match import play_match

runner._SECONDS_BETWEEN_SAVES = 0
play_match(
    "john", ["heuristic", "naive"], 4000, workers=1, checkpoint=sys.argv[1],
    on_progress=lambda played, total: played > 1000 and os.kill(os.getpid(), 9),
)
"""


def test_a_killed_run_resumes_where_it_was_to_the_same_result(tmp_path):
    path, games = tmp_path / "run.json", 4000
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY, path]).returncode != 0
    saved, seen = json.loads(path.read_text()), []
    resumed = play_match(
        "john", PAIR, games, workers=1, checkpoint=path, on_progress=lambda n, _: seen.append(n)
    )
    assert seen[0] > 8 * saved["tally"]["deals"] > 0
    assert resumed == play_match("john", PAIR, games, saved["seed"], workers=1)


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
