"""The manual's example scenarios, which are the smallest allowed, play under every option."""

import re
from pathlib import Path

import johnville
from johnville.envs.records import Record
from johnville.envs.replay import replay

from support.games import each_variant
from support.play import finished

PAGE = Path(__file__).parents[2] / "docs" / "scenarios.md"


@each_variant
def test_an_example_plays_to_the_end_and_replays(game, variant, tmp_path):
    examples = re.findall(r"^```toml\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S)
    (tmp_path / "mine.toml").write_text(examples[johnville.GAMES.index(game)], "utf-8")
    env = finished(game, **{**variant, "scenario": tmp_path / "mine.toml"})
    assert env.record()[-1]["event"] == "end"
    env.save_record(tmp_path / "game.jsonl")
    assert replay(Record.load(tmp_path / "game.jsonl")).record() == env.record()
