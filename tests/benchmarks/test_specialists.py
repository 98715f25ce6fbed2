"""`./run specialists`."""

from pathlib import Path

from johnville.agents.run_folder import Run
from johnville.arena.suite_file import Suite

SUITE = """
format = 1
name = "one"
seed = 0
deals = 2
scenarios = ["haunted"]
players = [3]
opponents = ["stranger:0"]
"""


def test_it_trains_at_the_suites_table_and_prints_a_mark_that_the_suite_takes(
    cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("one.toml").write_text(SUITE)
    printed = cli("specialists runs --suite one.toml --decisions 1 --games 200").out
    Path("one.toml").write_text(SUITE + printed)
    assert 1 < Suite.read("john", "one.toml").settings.marks["specialists"]["among stranger:0"] <= 3
    run = Run.load(Path("runs/0"))
    assert (run.options["players"], run.recipe.opponents) == (3, {"stranger:0": 1})
