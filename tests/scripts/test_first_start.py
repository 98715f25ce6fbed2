"""With an empty cache, one game compiles nothing, and is the game that compiled code plays."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.game_night.load import serve_one_game
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage.journal import Journal
from johnville.table.storage.store import Store

from support.first_start import outcomes


@pytest.fixture
def cold(tmp_path):
    """The environment of a first start."""
    path = os.pathsep.join([str(Path(__file__).parent.parent), *sys.path])
    return {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": path}


def python(environment, folder, *line, typing=""):
    done = subprocess.run(
        [sys.executable, "-m", *line],
        cwd=folder,
        env=environment,
        input=typing,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert (done.stderr, done.returncode) == ("", 0)
    return done.stdout


def test_commands_rooms_and_the_readmes_game(game, cold, tmp_path, monkeypatch):
    first = json.loads(python(cold, tmp_path, "support.first_start", game))
    assert not (tmp_path / "cache").exists()
    (tmp_path / "compiled").mkdir()
    monkeypatch.chdir(tmp_path / "compiled")
    assert all(len(said) > 20 for said in first.values())
    assert first == outcomes(game)


def test_a_first_server_waits_for_no_compile_and_its_room_resumes_compiled(cold, tmp_path):
    serve_one_game("john", tmp_path / "rooms", 0, cold)
    assert not list(tmp_path.glob("cache/*/johnville.envs.internville.spec.*"))
    with closing(Store(tmp_path / "rooms")) as store:
        [code] = store.rooms
        assert Journal(code, store, ScenarioRegistry()).room.play.game.is_over


def test_a_guests_own_numba_code_is_still_compiled(cold, tmp_path):
    line = "play john --seed 1 --set beats=4 --agent support.own_numba:Compiled --agent-timeout 200"
    told = python(cold, tmp_path, "johnville.scripts.main", *line.split(), typing="1\n0\n" * 500)
    assert "is played by" in told
    assert "stands in" not in told
