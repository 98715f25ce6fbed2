"""`johnville arena`, `suite`, `exploit` and `check`."""

import errno
import os
import re
import shutil
from pathlib import Path

import pytest

from johnville.engine.files import shipped


def test_arena_prints_the_standings_the_verdict_and_the_method(cli, game):
    told = cli(f"arena {game} random heuristic --games 1000 --seed 7").text
    for part in ("heuristic is ahead of random", "1,000 games", "seed 7", "Duplicate play"):
        assert part in told


def test_a_name_is_never_read_as_styling(cli):
    shutil.copy(shipped("john", "style")["miser"], "[red]x\x1b.toml")
    assert r"[red]x\x1b.toml" in cli("arena john '[red]x\x1b.toml' --games 8").text


def test_a_failed_entrant_is_named_after_the_others_results_and_sets_the_status(cli):
    result = cli("arena john cfr heuristic random --games 800")
    assert result.status == 1
    assert "heuristic is ahead of random" in result.out
    assert result.err.startswith("Left out: cfr cannot play")


def test_figures_stay_whole_with_many_entrants_and_long_names(cli):
    shutil.copy(shipped("john", "style")["miser"], long := f"{'x' * 90}.toml")
    lines = cli(f"arena john {long} {'naive ' * 8} --games 8 --set beats=2").out.splitlines()
    # A cell for each matchup, and in the standings a score for each, and a gap for all but one.
    assert sum(len(re.findall(r"\d% ±\d+\.\d", line)) for line in lines[:-4]) == 9 * 8 + 9 + 8


def test_a_report_that_cannot_be_written_does_not_lose_the_results(cli, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    result = cli("arena john random heuristic --games 800 --csv a.csv")
    assert (result.status, [*Path().iterdir()]) == (2, [])
    assert "heuristic is ahead of random" in result.out
    assert "cannot write a.csv: No space left" in result.err


def test_a_reader_in_the_current_folder_plays_in_arena_and_watch(cli, game):
    Path("first_bot.py").write_text("def choose(view, legal):\n    return legal[0]\n")
    assert cli(f"arena {game} first_bot:choose --games 8 --json").json["failures"] == []
    assert "Seed 0" in cli(f"watch {game} first_bot:choose naive --seed 0").text


def test_suite_freezes_and_prints_markdown(cli, game):
    text = shipped(game, "suite")["v1"].read_text().partition("[digests]")[0]
    Path("mine.toml").write_text(text.replace("deals = 1000", "deals = 2"))
    assert "Froze" in cli(f"suite {game} --version mine.toml --freeze").text
    result = cli(f"suite {game} random --version mine.toml --markdown")
    assert (result.status, result.err) == (0, "")
    assert "\n| random | " in result.out


def test_check_lists_figures_out_of_range_and_strict_makes_them_fail(cli):
    line = "check minneapolis --agent random --games 200 --seed 0"
    outside = sum(not figure["healthy"] for figure in cli(f"{line} --json").json["figures"])
    text = cli(line).text
    assert "Good range" in text
    assert text.count(" OUT ") == outside > 0
    assert f"Outside their good range: {outside}." in text
    assert cli(f"{line} --json --set players=3").json["options"]["players"] == 3
    assert cli(f"{line} --strict").status == 1


def test_exploit_says_whether_a_figure_is_exact(cli):
    assert "(exact)" in cli("exploit john random --exact").text
    assert cli("exploit john naive --exact --json").json["samples"] == 1000


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("exploit internville naive --exact", "--exact is for john"),
        ("exploit john naive --out x.zip", "ends in .safetensors"),
        ("exploit john naiv", "Did you mean 'naive'"),
        ("exploit john cfr", "cfr cannot play"),
        ("check cyberpnk", "Did you mean 'cyberpunk'"),
        ("check haunted --set reward=points", "for the reward 'win'"),
        ("suite john --version v0", "Did you mean 'v1'"),
    ],
)
def test_bad_input_gets_one_message(cli, line, cause):
    result = cli(line)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_an_agent_with_memory_is_watched_checked_and_put_through_a_suite(cli, game):
    agent, scenario = "support.recurrent:Witness", next(iter(shipped(game, "scenario").values()))
    assert "Witness" in cli(f"watch {game} {agent} naive --seed 0 --save game.jsonl").text
    assert cli(f"export {game} game.jsonl --out game.npz --json").json["games"] == 1
    assert '"figures"' in cli(f"check {scenario} --agent {agent} --games 20 --json").out
    Path("s.toml").write_text(
        f'format = 1\nname = "s"\nseed = 0\ndeals = 2\nscenarios = ["{scenario.stem}"]\n'
        'players = [3]\nopponents = ["naive"]'
    )
    assert agent in cli(f"suite {game} {agent} --version s.toml --workers 1 --json").text
