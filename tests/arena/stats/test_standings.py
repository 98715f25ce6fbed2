"""Ratings and warnings, on matchups whose true scores are known."""

import numpy as np
import pytest

from johnville.arena.match import plan_match, summarise
from johnville.arena.report.wording import standings_table
from johnville.arena.run.plan import Limits
from johnville.arena.run.progress import Progress
from johnville.arena.stats.intervals import Tally
from johnville.envs.config import Config


def match_with(game, names, chance, deals=20_000, seed=0):
    plan = plan_match(Config.of(game, {}), dict.fromkeys(names, "naive"), 0, Limits())
    dice = np.random.default_rng(seed)
    scores = [
        1.0 * (dice.random((x.games_per_deal, deals)) < chance(x.agent, x.among))
        for x in plan.matchups
    ]
    return summarise(plan, Progress(Tally.of(scores)))


def by_strength(agent, among):
    strength = {"a": 10, "b": 1, "c": 0.1}
    return strength[agent] / (strength[agent] + 3 * strength[among])


def test_ten_times_the_strength_is_400_points():
    match = match_with("john", "bca", by_strength)
    assert [x.agent for x in match.standings] == list("abc")
    assert [x.rating.mean for x in match.standings] == pytest.approx([400, 0, -400], abs=8)
    assert match.warnings == []


@pytest.mark.parametrize("names", ["ab", "abc"])
def test_a_ratings_interval_matches_its_scatter(names):
    ratings = [
        match_with("john", names, by_strength, 300, x).standings[0].rating for x in range(60)
    ]
    scatter = np.std([rating.mean for rating in ratings])
    assert np.mean([rating.margin for rating in ratings]) == pytest.approx(2 * scatter, rel=0.25)


def test_an_agent_that_never_wins_gets_a_finite_rating():
    loser = match_with("john", "ab", lambda agent, among: agent == "a").standings[1]
    assert -2000 < loser.rating.mean < -500


def test_a_cycle_is_warned_of():
    beats = {("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")}
    match = match_with("john", ["rock", "paper", "scissors"], lambda *x: 0.2 + 0.1 * (x in beats))
    [warning] = match.warnings
    assert "not transitive" in warning
    assert all(f"{winner} beats {loser}" in warning for winner, loser in beats)


def test_two_agents_that_each_beat_a_table_of_the_other_are_warned_of():
    [warning] = match_with("john", "ab", lambda *_: 0.3, seed=1).warnings
    assert "depends on the company" in warning


def test_many_cases_make_one_short_warning():
    [warning] = match_with("john", "abcdefgh", lambda *_: 0.3, deals=2000, seed=1).warnings[-1:]
    assert warning.endswith(" and 22 more.")


def test_a_private_convention_is_warned_of_and_a_merely_weak_colleague_is_not():
    clash = match_with("internville", "ab", lambda agent, among: 0.8 if agent == among else 0.5)
    assert clash.standings[0].mixing_cost.mean == pytest.approx(0.3, abs=0.01)
    [warning] = clash.warnings
    assert warning.endswith("convention: one a at a table of b and one b at a table of a.")
    worth = {"a": 0.2, "b": 0.05}
    weak = match_with("internville", "ab", lambda agent, among: worth[agent] + 3 * worth[among])
    assert weak.standings[0].mixing_cost.mean == pytest.approx(0, abs=0.01)
    assert weak.warnings == []


@pytest.mark.parametrize("names", ["ba", "bca"])
def test_the_figure_for_one_seat_ranks_the_best_guest_first(names):
    worth = {"a": 0.2, "b": 0.1, "c": 0.02}
    match = match_with("internville", names, lambda agent, among: worth[agent] + 3 * worth[among])
    table, hosts = standings_table(match), 3 * np.mean([worth[name] for name in names])
    shown = {
        row[0]: float(row[table.headings.index("In one seat")].split()[0]) for row in table.rows
    }
    assert shown == pytest.approx({name: worth[name] + hosts for name in names}, abs=0.01)
    assert "Cross-play" not in table.headings
