"""The manual stays true: its tables match the code, its examples run, and its links lead on."""

import re
import runpy
from pathlib import Path

import pytest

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
