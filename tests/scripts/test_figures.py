"""`johnville arena`, `tune` and `bench`."""

import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from johnville.arena.bench import suite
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


@pytest.mark.parametrize("interface", suite.CONTESTS)
def test_bench_sets_our_rate_beside_a_peers(cli, game, interface, monkeypatch):
    monkeypatch.setattr(suite, "REPEATS", 1)
    if interface == "training":
        monkeypatch.setattr("johnville.arena.bench.training.PEER_MINIBATCHES", (64,))
        monkeypatch.setattr("johnville.arena.bench.training._PEER_COPIES", 1)
        monkeypatch.setattr("johnville.arena.bench.training.EPOCHS", 1)
    [row] = cli(f"bench {game} --only {interface} --seconds 0 --json").json
    assert (row["game"], row["interface"]) == (game, interface)
    assert row["ratio"] == pytest.approx(row["rate"] / row["peer_rate"])


def test_bench_prints_a_table(cli, game):
    assert f"{game} aec PettingZoo RPS" in cli(f"bench {game} --only aec --seconds 0").text


def test_without_the_bench_extra_it_says_what_to_install(cli, game, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    result = cli(f"bench {game} --only batch --seconds 0")
    assert result.status == 2
    assert "needs pyspiel, which comes with the 'bench' extra" in result.err
