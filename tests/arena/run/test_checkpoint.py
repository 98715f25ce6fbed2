"""Resuming a run."""

import json
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

from johnville import agents
from johnville.arena.match import play_match
from johnville.arena.run.checkpoint import Checkpoint, digest_of
from johnville.arena.run.runner import Execution
from johnville.arena.suite import play_suite
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped

from support.entrants import Fickle, Pretender, reads, reads_passively

PAIR = ["heuristic", "naive"]


KILLED_MIDWAY = """
import os, sys
from johnville.arena.run.checkpoint import Checkpoint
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


@pytest.mark.parametrize("content", ["my notes", "{}", '{"format": 3}'])
def test_a_file_that_is_no_checkpoint_is_left_alone(tmp_path, content):
    path = tmp_path / "notes"
    path.write_text(content)
    with pytest.raises(JohnvilleError, match="is not a checkpoint"):
        play_match("john", PAIR, 8, 0, checkpoint=path)
    assert path.read_text() == content


CHANGED = "the play of mine has changed"


def entering(game, player, path, games=40, **settings):
    return play_match(game, {"mine": player}, games, 0, workers=1, checkpoint=path, **settings)


def test_an_object_resumes_only_while_it_plays_the_same(game, tmp_path):
    path = tmp_path / "run.json"
    first, before = entering(game, Pretender("random", game), path), path.read_bytes()
    assert first == entering(game, Pretender("random", game), path)
    with pytest.raises(JohnvilleError, match=CHANGED):
        entering(game, Pretender("heuristic", game), path)
    assert [(x, x.read_bytes()) for x in tmp_path.iterdir()] == [(path, before)]


def test_a_reader_of_views_is_told_apart_and_a_checkpoint_changes_no_result(tmp_path):
    run = partial(entering, "john", options={"scenario": "tiny"})
    assert run(reads, tmp_path / "run.json") == run(reads, None)
    with pytest.raises(JohnvilleError, match=CHANGED):
        run(reads_passively, tmp_path / "run.json")


def test_a_module_that_loads_new_weights_is_told_apart_in_a_suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "loader.py").write_text("from johnville import agents\nbot = agents.load('w.toml')")
    (tmp_path / "s.toml").write_text(
        'format = 1\nname = "s"\nseed = 0\ndeals = 2\nscenarios = ["haunted"]\n'
        'players = [2, 3]\nopponents = ["naive"]'
    )
    how = Execution(1, checkpoint="run.json")
    run = partial(play_suite, "john", {"mine": "loader:bot"}, "s.toml", how=how)
    (tmp_path / "w.toml").write_bytes(shipped("john", "style")["miser"].read_bytes())
    assert run().entries
    (tmp_path / "w.toml").write_bytes(shipped("john", "style")["gambler"].read_bytes())
    with pytest.raises(JohnvilleError, match=CHANGED):
        run()


def test_an_agent_with_dice_of_its_own_is_known_by_its_odds(tmp_path):
    path = tmp_path / "run.json"
    assert entering("john", Fickle(0.2), path) == entering("john", Fickle(0.2), path)
    with pytest.raises(JohnvilleError, match=CHANGED):
        entering("john", Fickle(0.8), path)


def test_search_on_a_users_base_plays_and_resumes(tmp_path):
    run = partial(entering, "john", "search@20:support.entrants:passive", tmp_path / "run.json")
    match = run(4, options={"scenario": "tiny"})
    assert match.failures == []
    assert match == run(4, options={"scenario": "tiny"})


@pytest.mark.parametrize("stop_at", [1, 2500, 30_000, None])
def test_a_checkpoint_of_format_1_is_checked_by_its_scores(stop_at, tmp_path, monkeypatch):
    def stop(played, total):
        if stop_at and played >= stop_at:
            raise KeyboardInterrupt

    path, seen = tmp_path / "run.json", []
    run = partial(entering, "john", path=path, games=32_000, options={"players": 2, "beats": 6})
    monkeypatch.setattr(Checkpoint, "is_due", True)
    with suppress(KeyboardInterrupt):
        run(Pretender("random", "john"), on_progress=stop)
    old = {**json.loads(path.read_text()), "format": 1}
    del old["checksum"], old["answers"]
    path.write_text(json.dumps({**old, "checksum": digest_of(old)}))

    with pytest.raises(JohnvilleError, match=CHANGED):
        run(Pretender("heuristic", "john"))
    resumed = run(Pretender("random", "john"), on_progress=lambda played, _: seen.append(played))
    assert all(played > stop_at for played in seen)
    assert resumed == run(agents.load("random"), path=None)


@pytest.mark.parametrize("shared", ["checkpoint", "record"])
def test_two_runs_cannot_write_to_one_place_at_once(shared, tmp_path):
    run = partial(play_match, "john", PAIR, 8, 0, workers=1, **{shared: tmp_path / "ours"})

    def second_run(played, total):
        with pytest.raises(JohnvilleError, match="ours is in use"):
            run()

    assert run(on_progress=second_run).games == 8
    assert [path.name for path in tmp_path.iterdir()] == ["ours"]
