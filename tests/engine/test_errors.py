"""The command that a missing extra names."""

import shlex
import sys
from pathlib import Path

from johnville.engine import errors


def arguments(extra):
    message = str(errors.missing_extra(extra, ModuleNotFoundError(name="torch")))
    assert message.startswith("this needs torch")
    command = shlex.split(message.partition("run: ")[2])
    assert command[:4] == [sys.executable, "-m", "pip", "install"]
    return command[4:]


def test_in_a_clone_it_installs_that_clone_from_any_folder():
    assert arguments("train") == ["-e", f"{Path(__file__).resolve().parents[2]}[train]"]


def test_elsewhere_it_names_the_packages_and_never_johnville(monkeypatch, tmp_path):
    requirements = [
        "numpy>=2",
        'sb3-contrib<3,>=2.9; extra == "train"',
        'minari[hdf5]>=0.6; extra == "minari"',
        'johnville[minari,train]; extra == "bench"',
        'supersuit; extra == "bench"',
    ]
    monkeypatch.setattr(errors, "__file__", str(tmp_path / "johnville/engine/errors.py"))
    monkeypatch.setattr(errors.metadata, "requires", lambda name: requirements)
    assert arguments("train") == ["sb3-contrib<3,>=2.9"]
    assert arguments("bench") == ["minari[hdf5]>=0.6", "sb3-contrib<3,>=2.9", "supersuit"]
