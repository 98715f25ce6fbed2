import json
import shlex
import sys
import threading
from typing import NamedTuple

import pytest

from johnville.scripts.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def text(self):
        """The output of a command that worked, however it was wrapped."""
        assert self.status == 0, self.err
        return " ".join(self.out.split())

    @property
    def json(self):
        return json.loads(self.text)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["johnville", *shlex.split(line)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Result(ended.value.code, *capsys.readouterr())

    return run
