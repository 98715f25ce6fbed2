"""A clone's install sees every folder, but a wheel holds only what pyproject.toml lists."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
FOLDERS = [ROOT / folder for name, folder in SETUP["package-dir"].items() if name != "johnville"]


def files():
    found = (path for folder in FOLDERS for path in folder.rglob("[!.]*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts}


def test_every_package_is_listed():
    folders = {path.parent.relative_to(ROOT) for path in files() if path.suffix == ".py"}
    found = [".".join(["johnville", *folder.parts]) for folder in folders]
    assert sorted(SETUP["packages"]) == sorted(["johnville", *found])


def test_every_data_file_is_listed():
    listed = {
        path
        for package, patterns in SETUP["package-data"].items()
        for pattern in patterns
        for path in ROOT.joinpath(*package.split(".")[1:]).glob(pattern)
    }
    assert {path for path in files() if path.suffix != ".py"} - listed == set()
