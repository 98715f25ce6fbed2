"""A clone's install sees every file, but a wheel holds only packages and listed data."""

import tomllib
from pathlib import Path

import yaml
from setuptools.config.pyprojecttoml import read_configuration

import johnville

ROOT = Path(__file__).parent.parent
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
FOLDERS = [ROOT / folder for name, folder in SETUP["package-dir"].items() if name != "johnville"]


def files():
    found = (path for folder in FOLDERS for path in folder.rglob("[!.]*") if path.is_file())
    return {path for path in found if "__pycache__" not in path.parts}


def test_every_folder_of_code_is_a_package():
    folders = {path.parent for path in files() if path.suffix == ".py"}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


def test_every_data_file_is_listed():
    listed = {
        path
        for package, patterns in SETUP["package-data"].items()
        for pattern in patterns
        for path in ROOT.joinpath(*package.split(".")[1:]).glob(pattern)
    }
    assert {path for path in files() if path.suffix != ".py"} - listed == set()


def test_the_wheel_and_the_citation_have_the_packages_version():
    project = read_configuration(ROOT / "pyproject.toml")["project"]
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))
    assert project["version"] == citation["version"] == johnville.__version__
    assert project["license"] == citation["license"]
