"""The manual stays true: its tables match the code, its examples run, and its links lead on."""

import importlib
import pkgutil
import re
import runpy
from itertools import chain
from pathlib import Path

import pytest
import typer

from johnville.arena.suite_file import Suite
from johnville.scripts.main import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@every_page
def test_generated_tables_are_current(page):
    regenerated = runpy.run_path(ROOT / "docs" / "generate.py")["regenerated"]
    text = page.read_text(encoding="utf-8")
    assert regenerated(text) == text, "run: python docs/generate.py"


def test_the_keywords_that_editors_show_are_current():
    generate = runpy.run_path(ROOT / "docs" / "generate.py")
    written = generate["KEYWORDS"].read_text(encoding="utf-8")
    assert generate["keywords_module"]() == written, "run: python docs/generate.py"


@every_page
def test_what_an_example_imports_has_a_docstring(page):
    imports = re.findall(r"^from (johnville\S*) import (.*)", "".join(examples(page)), re.M)
    for module, names in imports:
        for name in names.split(", "):
            found = pkgutil.resolve_name(f"{module}.{name}")
            # A dataclass without a docstring is given its signature as one.
            assert not (found.__doc__ or f"{name}(").startswith(f"{name}("), name


@pytest.mark.parametrize("form", ["env", "parallel_env", "text_env", "batch_env"])
def test_an_environment_says_how_it_is_played(game, form):
    module = importlib.import_module(f"johnville.envs.{game}_v0")
    make = getattr(module, form)
    for each in (module, make, type(make())):
        headings = re.findall(r"^ *(Observation|Actions|Reward|Ending):", each.__doc__, re.M)
        assert headings == ["Observation", "Actions", "Reward", "Ending"], each


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(x, id=f"{page.name}-{n}")
        for page in PAGES
        for n, x in enumerate(examples(page))
    ],
)
def test_an_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(code, encoding="utf-8")
    runpy.run_path("example.py", run_name="__main__")


@every_page
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!\w+:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@every_page
def test_links_lead_to_headings(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text, re.M)
        assert anchor in {re.sub(r"[^\w -]", "", x).lower().replace(" ", "-") for x in headings}


@every_page
def test_commands_use_only_options_that_exist(page):
    app = typer.Typer()
    for command in chain(*COMMANDS.values()):
        app.command()(command)
    commands = typer.main.get_command(app).commands
    pattern = rf"(?:johnville |\./run |`)({'|'.join(commands)}) ([^`#\n]*)"
    for name, rest in re.findall(pattern, page.read_text("utf-8")):
        known = {option for parameter in commands[name].params for option in parameter.opts}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known, f"{name} {rest}"


def test_the_example_of_a_suite_is_sound(tmp_path):
    [example] = re.findall(
        r"^```toml\n(.*?)^```", (ROOT / "docs/arena.md").read_text("utf-8"), re.M | re.S
    )
    (tmp_path / "club.toml").write_text(example, "utf-8")
    assert Suite.read("john", tmp_path / "club.toml").parts == ["among naive", "among heuristic"]


def test_the_changelog_and_the_data_name_only_pages_that_exist():
    files = [ROOT / "CHANGELOG.md", *(ROOT / "configs").rglob("*.toml")]
    named = {x for file in files for x in re.findall(r"docs/[\w-]+\.md", file.read_text("utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_every_clause_in_the_name_of_a_test_is_on_its_rules_page():
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    names = re.findall(r"^def test_(\w+)", tests, re.M)
    cited = {word.upper() for x in names for word in x.split("_") if re.fullmatch(r"[ji]\d+", word)}
    defined = set()
    for letter, page in (("J", "john.md"), ("I", "internville.md")):
        text = (ROOT / "docs" / page).read_text("utf-8")
        defined.update(re.findall(rf"^\| ({letter}\d+) \|", text, re.M))
    assert cited
    assert cited - defined == set()
