"""Saving fitted numbers as a TOML file that people can read and edit."""

from collections.abc import Mapping
from pathlib import Path

import tomli_w

from johnville.engine.files import write_whole

_LONGEST_DESCRIPTION = 1000


def save_numbers(path: Path, description: str, **tables: Mapping[str, float]) -> None:
    content = {"format": 1, "description": description[:_LONGEST_DESCRIPTION], **tables}
    write_whole(path, tomli_w.dumps(content).encode())
