"""Benchmark suites."""

from functools import partial
from pathlib import Path

import pytest
import tomli_w

from johnville.arena.report.leaderboard import as_markdown, leaderboard_table
from johnville.arena.run.checkpoint import digest_of
from johnville.arena.run.runner import Execution
from johnville.arena.suite import play_suite
from johnville.arena.suite_file import Suite
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped
from johnville.envs.config import Config

SMALL = """
format = 1
name = "small"
seed = 0
deals = 64
scenarios = ["place.toml"]
players = [2, 3]
opponents = ["naive", "rival.toml"]
"""


@pytest.fixture
def play(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scenario = shipped(game, "scenario")[Config.of(game, {}).options.scenario]
    Path("place.toml").write_bytes(scenario.read_bytes())
    Path("rival.toml").write_bytes(shipped(game, "style")["heuristic"].read_bytes())
    Path("small.toml").write_text(SMALL)
    return partial(play_suite, game, suite="small.toml", how=Execution(workers=1))


def test_a_score_does_not_depend_on_who_else_entered(play):
    together = play(["random", "heuristic"])
    assert [entry.agent for entry in together.entries] == ["heuristic", "random"]
    assert together.entries[1:] == play(["random"]).entries
    assert "not frozen" in together.warnings[0]


def test_par_is_one_in_john_and_self_play_is_half_the_score_in_internville(game, play):
    [entry] = play(["naive"]).entries
    parts = {label: part.mean for label, part in entry.parts.items()}
    score = (parts["among naive"] + parts["among rival.toml"]) / 2
    if game == "john":
        assert parts["among naive"] == pytest.approx(1)
    else:
        score = (score + parts["self-play"]) / 2
    assert entry.score.mean == pytest.approx(score)


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("place.toml", 'title = "', 'title = "New ', "scenario place.toml"),
        ("small.toml", "deals = 64", "deals = 63", "settings and deals"),
    ],
)
def test_a_frozen_suite_notices_a_change(game, play, file, old, new, changed):
    digest = Suite.read(game, "small.toml").freeze()
    before = play(["naive"])
    assert (before.status, before.digest, before.warnings) == ("frozen", digest, [])
    Path(file).write_text(Path(file).read_text("utf-8").replace(old, new), "utf-8")
    after = play(["naive"])
    assert after.warnings[0].endswith(f"frozen: {changed}.")
    assert after.digest != before.digest
    assert "(changed since it was frozen)" in as_markdown(leaderboard_table(after))
    with pytest.raises(JohnvilleError, match="frozen already"):
        Suite.read(game, "small.toml").freeze()


@pytest.mark.parametrize("game", ["john"])
def test_a_frozen_suite_notices_that_an_opponent_plays_differently(game, play):
    Suite.read(game, "small.toml").freeze()
    Path("rival.toml").write_bytes(shipped(game, "style")["gambler"].read_bytes())
    assert play(["naive"]).warnings[0].endswith("frozen: opponent rival.toml.")


def test_a_suite_is_the_same_from_any_folder_and_however_its_names_are_typed(game, play):
    Path("small.toml").write_text(text := SMALL + 'options = {sheets = "dealt"}')
    digests = Suite.read(game, "small.toml").digests()
    Path("small.toml").write_text(text.replace('"naive"', '" Naive"').replace("dealt", "Dealt"))
    Path("moved").mkdir()
    for name in ("small.toml", "place.toml", "rival.toml"):
        Path(name).rename(Path("moved", name))
    assert Suite.read(game, "moved/small.toml").digests() == digests


@pytest.mark.parametrize("game", ["john"])
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"naive"', '"naiv"', "Did you mean 'naive'"),
        ('"naive"', '"support.entrants:passive"', "unknown opponent"),
        ('"naive"', '"llm"', "unknown opponent"),
        ('"naive"', '"naive", "NAIVE"', "'naive' is there twice"),
        ("[2, 3]", "[2, 9]", "players"),
        ("seed = 0", "seed = 0\noptions = {players = 5}", "players comes from the list"),
        ("seed = 0", "seed = 0\ndigests = {}", "frozen already"),
    ],
)
def test_an_unsound_suite_is_not_frozen_and_is_left_as_it_was(game, play, old, new, cause):
    Path("small.toml").write_text(text := SMALL.replace(old, new))
    with pytest.raises(JohnvilleError, match=rf"^small\.toml.*{cause}"):
        Suite.read(game, "small.toml").freeze()
    assert Path("small.toml").read_text() == text


def test_the_shipped_suites_are_unchanged_since_they_were_frozen(game):
    for name in shipped(game, "suite"):
        suite = Suite.read(game, name)
        assert suite.settings.digests == suite.digests(), name


def test_the_quick_form_is_frozen_too_and_has_fewer_games_and_its_own_digest(game, play):
    Path("small.toml").write_text(SMALL.replace("64", "500"))
    Suite.read(game, "small.toml").freeze()
    whole, quick = play(["naive"]), play(["naive"], quick=True)
    assert (quick.status, quick.warnings) == ("frozen", [])
    assert quick.entries[0].games * 20 == whole.entries[0].games
    assert quick.digest != whole.digest
    assert quick.digest == digest_of(Suite.read(game, "small.toml").quick().digests())
    assert "quick form" in leaderboard_table(quick).title


@pytest.mark.parametrize(("deals", "quick"), [(100, 25), (10, 10)])
def test_the_quick_form_keeps_enough_deals_for_an_interval(game, play, deals, quick):
    Path("small.toml").write_text(SMALL.replace("64", str(deals)))
    assert Suite.read(game, "small.toml").quick().settings.deals == quick


def test_a_mark_is_scored_as_an_agent_is_and_changes_no_digest(game, play):
    before = play(["naive"])
    [entry] = before.entries
    figures = {label: part.mean for label, part in entry.parts.items()}
    Path("small.toml").write_text(SMALL + tomli_w.dumps({"marks": {"best": figures}}))
    after = play(["naive"])
    assert after.marks[0].score == pytest.approx(entry.score.mean)
    assert after.digest == before.digest
    assert leaderboard_table(after).rows[0][0] == "Mark: best"
    Path("small.toml").write_text(SMALL + 'marks = {best = {"among naive" = 1}}')
    with pytest.raises(JohnvilleError, match=r"best should have one figure each for .*rival\.toml"):
        play(["naive"])


def test_with_no_opponents_only_a_team_has_a_score(game, play):
    Path("small.toml").write_text(SMALL.replace('["naive", "rival.toml"]', "[]"))
    if game == "john":
        with pytest.raises(JohnvilleError, match="opponents: name at least one"):
            play(["naive"])
    else:
        [entry] = play(["naive"]).entries
        assert entry.parts == {"self-play": entry.score}


def test_a_name_stays_text_in_markdown(play):
    row = as_markdown(leaderboard_table(play({"a|<b>": "random"}))).splitlines()[-1]
    assert row.startswith(r"| a\|\<b\> | 0.")
