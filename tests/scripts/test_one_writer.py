"""A file that one run is working towards is refused to another."""

from pathlib import Path

import pytest

from johnville.agents.locks import sole_writer


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("tune {} naive --games 10 --generations 1 --out", "ours.toml"),
        ("exploit {} champion --decisions 1 --games 8 --out", "ours.safetensors"),
        ("suite {} naive --checkpoint", "ours.json"),
    ],
)
def test_a_second_run_is_refused_and_writes_nothing(cli, game, line, file):
    with sole_writer(Path(file)):
        result = cli(f"{line.format(game)} {file}")
    assert result.status == 2
    assert f"{file} is in use" in result.err
    assert list(Path().iterdir()) == []
