"""No process outlives the run that started it."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

BUSY_AGENT = """
import os, pathlib, time

def act(observation, action_mask):
    pathlib.Path(f"{os.getpid()}.busy").touch()
    time.sleep(600)
"""


def soon(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("workers", [1, 2])
def test_a_killed_arena_leaves_no_worker_and_no_agent_running(workers, tmp_path):
    (tmp_path / "busy.py").write_text(BUSY_AGENT)
    line = f"arena john busy:act --timeout 600 --workers {workers}".split()
    start = "from johnville.scripts.main import main; main()"
    with subprocess.Popen([sys.executable, "-c", start, *line], cwd=tmp_path) as arena:
        is_playing = soon(lambda: len([*tmp_path.glob("*.busy")]) == workers, 200)
        helpers = psutil.Process(arena.pid).children(recursive=True)
        arena.kill()
        try:
            assert is_playing
            assert soon(lambda: not any(map(is_alive, helpers)), 15)
        finally:
            for process in filter(is_alive, helpers):
                process.kill()
