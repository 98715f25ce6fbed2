import pytest

from benchmarks.__main__ import main

from support.command_line import runner_of


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    return runner_of(main, tmp_path, monkeypatch, capsys)
