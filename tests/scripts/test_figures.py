"""`johnville arena` and `tune`."""

from dataclasses import asdict
from pathlib import Path

from johnville.arena.match import play_match

from support.games import each_variant


@each_variant
def test_arena_takes_every_option_and_prints_the_match_as_json(cli, game, variant):
    settings = [f"--set {key.replace('_', '-')}={x}".lower() for key, x in variant.items()]
    printed = cli(f"arena {game} heuristic --games 40 --seed 1 --json {' '.join(settings)}").json
    assert printed == asdict(play_match(game, ["heuristic"], 40, 1, variant))


def test_tune_saves_a_style_that_loads_and_a_seed_repeats_it(cli, game):
    line = f"tune {game} naive itself --games 10 --generations 2 --seed 0"
    first, second = cli(f"{line} --out a.toml --json").json["scores"]
    assert first <= second
    assert f"{second:.3f}" in cli(f"{line} --out b.toml").text
    assert Path("a.toml").read_text() == Path("b.toml").read_text()
    assert "a.toml" in cli(f"arena {game} a.toml --games 4").text
