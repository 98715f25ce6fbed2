import json
import shutil
from pathlib import Path

import pytest

from johnville.engine.internville import narration
from johnville.engine.internville.scenario import Tone, tone_named
from johnville.engine.variety import Variety

V1 = Path(__file__).parent / "v1"
LINES_IN_A_TONE = {"success": 5, "fail": 5, "learn": 5, "extra_hard": 4, "strike": 4, "out": 3}


@pytest.fixture(autouse=True)
def _only_the_lines_of_the_release(monkeypatch):
    """A story is not stored, but told afresh. Without the newer lines, it is word for word."""

    def tone_then(name):
        return Tone(**{kind: lines[: LINES_IN_A_TONE[kind]] for kind, lines in tone_named(name)})

    pick = Variety.pick
    monkeypatch.setattr(Variety, "pick", lambda variety, first, *newer: pick(variety, first))
    monkeypatch.setattr(narration, "tone_named", tone_then)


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
