"""Finds the packages. pyproject.toml cannot, since their names must gain `johnville.` in front."""

import tomllib
from pathlib import Path

from setuptools import find_packages, setup

folders = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["setuptools"][
    "package-dir"
]
inner = [f"{name}.{each}" for name, folder in folders.items() for each in find_packages(folder)]
setup(packages=sorted({*folders, *inner}))
