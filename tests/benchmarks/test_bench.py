"""`./run bench`."""

import sys

import pytest

from benchmarks.speed import comparisons, one_table, sizes
from benchmarks.speed.drivers import Case
from benchmarks.speed.shapes import write_shapes


@pytest.fixture(autouse=True)
def small(monkeypatch):
    for name, value in {
        "timing.REPEATS": 1,
        "drivers._SETTLING_STEPS": 1,
        "comparisons.LARGE_BATCH": 2048,
        "in_arena.SKIPPED_DEALS": 64,
        "sizes.BATCHES": (1, 64),
        "sizes._WEIGHED_TABLES": 64,
    }.items():
        monkeypatch.setattr(f"benchmarks.speed.{name}", value)


@pytest.mark.parametrize("interface", comparisons.chosen(None))
def test_it_sets_our_rate_beside_a_peers(cli, game, interface, monkeypatch):
    if comparisons.CONTESTS[interface].unit == "samples":
        for name, value in {
            "PEER_MINIBATCHES": (64,),
            "_SUPERSUIT_COPIES": 1,
            "_COSTLESS_COPIES": 2,
            "EPOCHS": 1,
        }.items():
            monkeypatch.setattr(f"benchmarks.speed.training.{name}", value)
    [row] = cli(f"bench {game} --only {interface} --seconds 0 --json").json
    assert (row["game"], row["interface"]) == (game, interface)
    assert row["ratio"] == pytest.approx(row["rate"] / row["peer_rate"])


def test_it_prints_tables(cli, game):
    assert f"{game} aec PettingZoo RPS" in cli(f"bench {game} --only aec --seconds 0").text
    text = cli(f"bench {game} --sizes --only aec --only batch --seconds 0").text
    assert "usual 2 seats 8 seats largest long" in text
    assert "largest 1 64 kB" in text


def test_every_probe_does_some_work(game, tmp_path):
    for name, probe in sizes.PROBES.items():
        if sizes.suits(name, game):
            assert probe(Case(game, {"players": 2}, 2, 0, tmp_path))() > 0, name


def test_the_long_scenario_plays_long(game, tmp_path):
    usual = Case(game, {}, 1, 0, tmp_path)
    path = dict(write_shapes(usual.config, tmp_path))["long"]
    long = Case(game, {"scenario": str(path)}, 1, 0, tmp_path)
    assert one_table.PROBES["Parallel"](long)() > 5 * one_table.PROBES["Parallel"](usual)()


@pytest.mark.parametrize(
    ("interface", "package", "message"),
    [
        ("batch", "pyspiel", "needs pyspiel, which comes with the 'bench' extra"),
        ("batch-pgx", "pgx", "batch-pgx needs pgx"),
    ],
)
def test_a_missing_peer_is_named(cli, monkeypatch, interface, package, message):
    monkeypatch.setitem(sys.modules, package, None)
    result = cli(f"bench john --only {interface} --seconds 0")
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize(
    ("options", "message"),
    [("--only bach", "Did you mean 'batch'?"), ("--only batch --tables 0", "The nearest is 1.")],
)
def test_bad_input_gets_one_message(cli, game, options, message):
    result = cli(f"bench {game} {options}")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
