"""The CSV file and the web page."""

import csv
import re
from html.parser import HTMLParser

import pytest

from johnville.arena.match import play_match
from johnville.arena.report import wording
from johnville.arena.report.profiles import profile_of
from johnville.arena.report.sections import SECTIONS
from johnville.arena.run.entrants import AgentPool, Entrant
from johnville.arena.run.plan import Matchup
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config

TAG, FORMULA = '</script><img src=x onerror="alert(1)">', "=1+1"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text.append(data.strip())


def test_names_stay_text_and_the_page_needs_no_other_file(game, tmp_path):
    html, table = tmp_path / "a.html", tmp_path / "a.csv"
    entrants = {TAG: "heuristic", FORMULA: "naive", "\x1b[2J": "random"}
    match = play_match(game, entrants, 600, 0, workers=1, html=html, csv=table)

    page = Page(html)
    assert {TAG, FORMULA, r"\x1b[2J"} <= set(page.text)
    assert (page.tags.count("script"), page.tags.count("details")) == (1, 5)
    assert not {"src", "href", "onerror"} & {name for name, _ in page.attributes}
    secrets = ["secrets"] * (game == "internville")
    sections = [value for name, value in page.attributes if name == "id"]
    assert sections == ["options", "standings", "matchups", "bids", "builds", *secrets, "games"]

    rows = list(csv.DictReader(table.read_text(encoding="utf-8").splitlines()))
    assert {row["agent"] for row in rows} == {TAG, "'=1+1", r"\x1b[2J"}
    assert [float(row["mean"]) for row in rows] == [x.score.mean for x in match.matchups]


@pytest.mark.parametrize(
    ("game", "options"),
    [("john", {}), ("john", {"reward": "points"}), ("internville", {"sheets": "dealt"})],
)
def test_the_page_states_its_options_first_and_defines_each_column(game, options, tmp_path):
    html = tmp_path / "a.html"
    match = play_match(game, ["heuristic", "naive"], 40, 0, workers=1, html=html, options=options)
    page, source = Page(html), html.read_text(encoding="utf-8")
    top = page.text[: page.text.index("Standings")]
    assert {"players=4", *(f"{name}={value}" for name, value in options.items())} <= set(top)
    assert page.attributes.count(("class", "changed")) == len(options)
    for heading in wording.standings_table(match).headings[1:]:
        assert re.search(f"<dt>{heading}</dt><dd>[A-Z]", source)
    assert ("No agent picked a secret" in source) == (game == "internville")


def test_a_profile_shows_which_secrets_an_agent_picks():
    names, config = ("heuristic", "random"), Config.of("internville", {})
    pool = AgentPool("internville", [Entrant.of(x, x, "internville") for x in names], 1)
    careful, careless = (
        profile_of([Matchup(config, x, y)], pool, SECTIONS["internville"], 400, 0).secrets
        for x, y in (names, names[::-1])
    )
    assert careful.count == careless.count == 2 * 400
    assert len(careless.picks) == len(config.scenario.abilities)
    assert careless.mean_uses == pytest.approx(careless.mean_uses_of_all, abs=0.1)
    assert careful.mean_uses == careless.picks[0].uses > careless.mean_uses_of_all
    assert [sum(x.shares[secret] for x in careful.picks) for secret in (0, 1)] == pytest.approx(
        [1, 1]
    )


def test_a_failed_entrant_is_in_both_files(tmp_path):
    html, table = tmp_path / "a.html", tmp_path / "a.csv"
    [failure] = play_match("john", ["cfr"], 8, 0, html=html, csv=table).failures
    assert str(failure) in Page(html).text
    assert failure.reason in table.read_text()


def test_a_profile_shows_that_random_bids_are_half_of_willpower():
    entrants = [Entrant.of(name, name, "john") for name in ("random", "naive")]
    matchup = Matchup(Config.of("john", {}), "random", "naive")
    profile = profile_of([matchup], AgentPool("john", entrants, 1), SECTIONS["john"], 3000, 0)
    at_the_start = [profile.bids[willpower - 1][0] for willpower in (2, 4, 7)]
    assert at_the_start == pytest.approx([1, 2, 3.5], rel=0.1)
    assert all(build.high < 0.25 for build in profile.builds)


@pytest.mark.parametrize(
    ("html", "table", "message"),
    [("mine", "b", "already there"), ("a", "absent/b", "not a writable"), ("a", "a", "own file")],
)
def test_an_unusable_file_is_refused_before_any_game(tmp_path, html, table, message):
    (tmp_path / "mine").write_text("mine")
    with pytest.raises(JohnvilleError, match=message):
        play_match("john", ["naive"], 10**9, html=tmp_path / html, csv=tmp_path / table)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
