"""The notebook runs from top to bottom, here with a small budget."""

import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent
NOTEBOOK = ROOT / "examples" / "first_agent.ipynb"


@pytest.fixture
def notebook():
    return nbformat.read(NOTEBOOK, as_version=4)


def tagged(notebook, tag):
    [cell] = [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]
    return cell


def test_it_draws_trains_plots_and_plays_a_match(notebook, tmp_path, monkeypatch):
    tagged(notebook, "parameters").source += "\nDECISIONS, GAMES = 20_000, 1_200"
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "jupyter"))
    # Outside a clone the install cell can only fail, so it cannot change the environment.
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
    printed = "".join(output.get("text", "") for output in outputs)
    assert len(re.findall(r"\d% \(.* to .*\) among three", printed)) == 3
    assert len(list(tmp_path.glob("runs/*/policy.safetensors"))) == 1


def test_it_installs_the_clone_by_its_path(notebook, monkeypatch):
    commands = []

    def run(command, **_):
        commands.append(command)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.chdir(NOTEBOOK.parent)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(subprocess, "run", run)
    exec(tagged(notebook, "install").source, {})
    pip = [sys.executable, "-m", "pip", "install", "--quiet"]
    assert commands == [[*pip, f"{ROOT.resolve()}[train]"]]


def test_its_stored_outputs_name_no_path_and_its_links_lead_to_files(notebook):
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            text = output.get("text") or output.data["text/plain"]
            assert not re.search(r"[/\\]", text), text
        for target in re.findall(r"\]\((\.[^)]+)\)", cell.source):
            assert (NOTEBOOK.parent / target).exists()
