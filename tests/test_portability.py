"""What would fail on Windows or macOS, as far as Linux can show it. Ruff bans the absent names."""

import ast
import io
import re
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest

from johnville import agents
from johnville.agents.run_folder import Budget, Run, claimed
from johnville.engine import files
from johnville.engine.errors import JohnvilleError
from johnville.envs.api.render import print_story

ROOT = Path(__file__).parent.parent
FOLDERS = "agents arena benchmarks configs docs engine envs examples scripts table"


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(files, "_IS_WINDOWS", True)
    monkeypatch.setattr(files, "_PAUSES_FOR_A_READER", (0, 0))


def is_unportable(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", None))
    keywords = {keyword.arg for keyword in call.keywords}
    words = [x.value for x in call.args if isinstance(x, ast.Constant)]
    if name == "add_signal_handler" or keywords & {"preexec_fn", "pass_fds"}:
        return True
    if name in ("get_context", "set_start_method"):
        return words != ["spawn"]
    if "encoding" in keywords:
        return False
    if name == "open" and (isinstance(call.func, ast.Name) or words or not call.args):
        return not any("b" in str(word) for word in words)
    if name in ("read_text", "write_text") and isinstance(call.func, ast.Attribute):
        return len(call.args) < 1 + (name == "write_text")
    return name in ("run", "Popen", "check_output") and "text" in keywords


@pytest.mark.parametrize(
    "code",
    ["p.read_text()", "p.write_text(x)", "open(p)", "p.open('w')", "run(x, text=True)"],
)
def test_the_search_finds_a_default_encoding(code):
    assert is_unportable(ast.parse(code, mode="eval").body)


def test_the_source_names_its_encodings_and_needs_no_fork():
    found = [
        f"{path}:{node.lineno}"
        for folder in FOLDERS.split()
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and is_unportable(node)
    ]
    assert found == []


def test_every_file_can_be_checked_out_there():
    folders = [*FOLDERS.split(), "tests"]
    names = [x.relative_to(ROOT).as_posix() for each in folders for x in (ROOT / each).rglob("*")]
    assert len({name.lower() for name in names}) == len(names)
    refused = re.compile(r'[<>:"|?*\\]|[. ]$|/(aux|con|nul|prn|com\d|lpt\d)(\.|$)', re.IGNORECASE)
    assert [name for name in names if refused.search(name)] == []


def test_run_has_nothing_that_the_bash_of_macos_lacks():
    newer = r"declare -[Agn]|mapfile|readarray|\|&|&>>|;;?&|\$\{\w+(,|\^|@)|\[\[ -v|\w\[@\]"
    gnu_only = r"readlink -f|sed -i|grep -\w*P|stat -c|sha256sum|md5sum|nproc|timeout "
    assert re.findall(f"{newer}|{gnu_only}", (ROOT / "run").read_text("utf-8")) == []


@pytest.mark.parametrize("refusals", [2, 3])
def test_a_save_waits_a_while_for_a_reader(windows, tmp_path, monkeypatch, refusals):
    path, replace, left = tmp_path / "policy", Path.replace, [*range(refusals)]
    path.write_bytes(b"old")

    def held_open(self, target):
        if left:
            left.pop()
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", held_open)
    if refusals == 2:
        files.write_whole(path, b"new")
    else:
        with pytest.raises(JohnvilleError, match="Access is denied"):
            files.write_whole(path, b"new")
    assert [x.read_bytes() for x in tmp_path.iterdir()] == [b"new" if refusals == 2 else b"old"]


@pytest.mark.parametrize(("name", "error"), [("stranger:7.html", "colon"), ("a" * 250, "too long")])
def test_a_name_that_cannot_be_written_is_refused_before_the_work(windows, tmp_path, name, error):
    with pytest.raises(JohnvilleError, match=error):
        files.new_file(tmp_path / name)


@pytest.mark.parametrize("text", [r"C:\runs\first", r"C:\my runs\first"])
def test_a_suggested_command_has_the_quotes_of_windows(windows, text):
    assert files.for_shell(PureWindowsPath(text)) == subprocess.list2cmdline([text])


def test_a_folder_that_finder_has_opened_is_still_empty(tmp_path):
    for name in (".DS_Store", "._run.json", "Thumbs.db"):
        (tmp_path / name).touch()
    run = Run.plan("john", Budget(seconds=1))
    with claimed(tmp_path, run):
        assert Run.load(tmp_path).seed == run.seed


@pytest.mark.parametrize("name", [r"C:\bots\me.py:Bot", "bots/me.py:Bot"])
def test_a_path_to_a_python_file_is_told_the_form_that_works(name):
    with pytest.raises(JohnvilleError, match="as in me:Bot"):
        agents.load(name)


def test_the_story_prints_to_a_pipe_of_windows(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    print_story(["Zoë meets Жанна."])
    assert pipe.buffer.getvalue().decode("cp1252") == "Zoë meets ?????.\n"
