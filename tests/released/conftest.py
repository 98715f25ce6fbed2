import json
import shutil
from pathlib import Path

import pytest

V1 = Path(__file__).parent / "v1"


@pytest.fixture
def expected(game, tmp_path, monkeypatch):
    """What the release found in a game's files. The test runs in a copy of their folder."""
    monkeypatch.chdir(shutil.copytree(V1 / game, tmp_path / game))
    return json.loads(Path("expected.json").read_bytes())


@pytest.fixture
def rooms(tmp_path):
    """A copy of a stopped server's folder."""
    shutil.copy(V1 / "rooms" / "rooms.sqlite3", tmp_path)
    return tmp_path
