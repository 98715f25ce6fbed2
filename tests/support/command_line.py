"""Running a command line in this process."""

import json
import shlex
import sys
import threading
from typing import NamedTuple

import pytest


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


def runner_of(main, folder, monkeypatch, capsys):
    """Runs each line through `main`, in `folder`. A traceback fails the test."""
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["johnville", *shlex.split(line)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Result(ended.value.code, *capsys.readouterr())

    return run
