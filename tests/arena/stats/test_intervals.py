"""Means and intervals over whole deals."""

import numpy as np
import pytest
from scipy import stats

from johnville.arena.stats.intervals import Tally, mean_of

ONLY = np.ones(1)


def estimate_of(*seatings):
    return Tally.of([np.array(seatings, float)]).estimate(ONLY)


def test_a_long_run_gets_students_interval_over_deals_however_it_is_split():
    games = np.random.default_rng(0).normal(0.5, 2, (4, 5000))
    expected = stats.ttest_1samp(games.mean(axis=0), 0).confidence_interval()
    found = (Tally.of([games[:, :7]]) + Tally.of([games[:, 7:]])).estimate(ONLY)
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-5)


def test_a_difference_is_paired_by_deal():
    luck, noise = np.random.default_rng(0).normal(size=(2, 1, 20_000))
    one, other = 10 * luck + noise, 10 * luck
    expected = stats.ttest_rel(one[0], other[0]).confidence_interval()
    lead = Tally.of([one, other]).estimate(np.array([1, -1]))
    assert (lead.low, lead.high) == pytest.approx(expected, abs=1e-5)
    assert lead.variance_removed == pytest.approx(1 - 1 / 201, abs=0.001)


@pytest.mark.parametrize(("sign", "removed"), [(-1, 1), (1, -1)])
def test_luck_that_cancels_is_removed_and_luck_that_repeats_is_added(sign, removed):
    luck = np.random.default_rng(0).normal(size=5000)
    assert estimate_of(luck, sign * luck).variance_removed == pytest.approx(removed, abs=0.01)


@pytest.mark.parametrize(("chance", "deals"), [(0.25, 200), (0.05, 30)])
def test_the_interval_covers_the_truth_about_as_often_as_it_claims(chance, deals):
    runs = map(estimate_of, np.random.default_rng(0).random((2000, deals)) < chance)
    assert np.mean([run.low <= chance <= run.high for run in runs]) >= 0.93


def test_a_short_run_of_losses_does_not_look_certain():
    assert estimate_of([0] * 10).high > 0.15


def test_repeating_a_value_within_its_group_does_not_narrow_the_interval():
    values, groups = np.array([1.0, 2, 4, 9]), np.arange(4)
    once, thrice = mean_of(values, groups), mean_of(values.repeat(3), groups.repeat(3))
    assert once.margin == pytest.approx(3.182 * values.std(ddof=1) / 2, rel=1e-3)
    assert thrice.margin == pytest.approx(once.margin)
