"""`johnville --help`."""

import re
from pathlib import Path

from johnville import __version__, scripts


def test_each_command_is_listed_under_those_who_use_it(cli):
    headings = "For trainers.* train .*For benchmarkers.* arena .*For game night.* serve "
    text = cli("--help").text
    assert re.search(f"{headings}.*For scenario authors.* check ", text)
    for path in Path(scripts.__file__).parent.glob("*.py"):
        for command in re.findall(r'^"""`johnville (\S+)`', path.read_text("utf-8")):
            assert f" {command} " in text


def test_version(cli):
    assert cli("--version").text == f"johnville {__version__}"
