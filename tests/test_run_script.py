"""`./run` sets itself up, here with a stand-in for pip and no network."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def installs(folder, command, has_gpu=False, pip_config="", cpu_build_status=0):
    """The arguments of each `pip install`."""
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    pip = f"""[ "$1" = config ] && echo "{pip_config}" && exit
echo "$@" >>{folder}/calls
case "$*" in *whl/cpu*) exit {cpu_build_status};; esac"""
    script(folder / ".venv/bin/pip", pip)
    script(folder / ".venv/bin/johnville", "")
    script(folder / "tools/nvidia-smi", f"exit {int(not has_gpu)}")
    script(folder / "tools/uname", "echo Linux")
    path = f"{folder / 'tools'}{os.pathsep}{os.environ['PATH']}"
    subprocess.run([folder / "run", command], env={"PATH": path}, check=True, capture_output=True)
    return (folder / "calls").read_text().splitlines()


@pytest.mark.parametrize("cpu_build_status", [0, 1])
def test_with_no_gpu_the_cpu_build_is_tried_first(tmp_path, cpu_build_status):
    first, second = installs(tmp_path, "demo", cpu_build_status=cpu_build_status)
    assert first.endswith("/whl/cpu")
    assert second.endswith(".[train]")


@pytest.mark.parametrize(
    ("command", "machine"),
    [("demo", {"has_gpu": True}), ("demo", {"pip_config": "global.index-url=x"}), ("watch", {})],
)
def test_otherwise_pip_decides(tmp_path, command, machine):
    [only] = installs(tmp_path, command, **machine)
    assert "whl/cpu" not in only


def test_comparing_runs_installs_the_plotting_library_and_no_torch(tmp_path):
    [only] = installs(tmp_path, "compare")
    assert only.endswith(".[plot]")
