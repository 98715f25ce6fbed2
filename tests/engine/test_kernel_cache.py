"""Compiled code is kept between starts, and no state of its folder stops a program."""

import os
import re
from pathlib import Path

import pytest

from johnville.engine import kernel_cache
from johnville.engine.kernel_cache import KernelCache, cache_for, say_once
from johnville.engine.kernel_runner import Runner
from johnville.engine.numba_internals import jit
from johnville.engine.seats import lowest


def double(number):
    return number * 2


@pytest.fixture
def start(capsys):
    """Calls `double` as a new process would, and returns what was said meanwhile."""

    def run(folder, number=21):
        say_once.cache_clear()
        compiled = jit(double, KernelCache(double, folder), Runner(allowance=0).choose)
        assert repr(compiled(number)) == repr(number * 2)
        return capsys.readouterr().err

    return run


def full_disk(descriptor):
    raise OSError(28, "No space left on device")


def test_each_version_is_compiled_once(start, tmp_path):
    assert "compiling" in start(tmp_path, 21)
    assert "compiling" in start(tmp_path, 0.5)
    assert start(tmp_path, 21) == start(tmp_path, 0.5) == ""


@pytest.mark.parametrize(
    "damage",
    [lambda code: b"", lambda code: code[:-9], lambda code: code[:500] + bytes(99) + code[599:]],
    ids=["emptied", "cut off", "partly zeroed"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(start, tmp_path, damage):
    start(tmp_path)
    [file] = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert "compiling" in start(tmp_path)
    assert start(tmp_path) == ""


def test_a_full_disk_is_reported_and_what_was_saved_is_still_used(start, tmp_path, monkeypatch):
    start(tmp_path, 21)
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "is full or read-only" in start(tmp_path, 0.5)
    assert start(tmp_path, 21) == ""
    assert len(list(tmp_path.iterdir())) == 1


def test_a_folder_that_cannot_be_made_is_reported(start, tmp_path):
    (tmp_path / "file").touch()
    assert "Set NUMBA_CACHE_DIR" in start(tmp_path / "file" / "engine")


def test_only_functions_whose_sources_are_digested_are_kept():
    assert isinstance(cache_for(lowest.py_func), KernelCache)
    assert cache_for(double) is None


def test_only_one_module_reaches_into_numba():
    package = Path(kernel_cache.__file__).parent.parent
    folders = "engine", "envs", "agents", "arena", "table", "scripts"
    private = re.compile(r"\bnumba\.(?!__version__)\w|from numba\b|_numba_type_|\._cache\b")
    sources = (path for folder in folders for path in (package / folder).rglob("*.py"))
    users = [path.name for path in sources if private.search(path.read_text("utf-8"))]
    assert users == ["numba_internals.py"]
