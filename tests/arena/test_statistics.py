"""Means and their intervals."""

import numpy as np
import pytest
from scipy import stats

from johnville.arena.statistics import RunningMean


def mean_of(*blocks):
    mean = RunningMean()
    for block in blocks:
        mean.add(np.asarray(block, float))
    return mean


def test_a_long_run_gets_students_interval_however_it_is_split():
    samples = np.random.default_rng(0).normal(0.5, 2, 5000)
    expected = stats.ttest_1samp(samples, 0).confidence_interval()
    mean = mean_of(samples[:7], samples[7:])
    assert mean.mean == pytest.approx(samples.mean())
    assert mean.interval() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("chance", "games"), [(0.25, 200), (0.05, 30)])
def test_the_interval_covers_the_truth_about_as_often_as_it_claims(chance, games):
    runs = np.random.default_rng(0).random((2000, games)) < chance
    low, high = np.transpose([mean_of(run).interval() for run in runs])
    assert ((low <= chance) & (chance <= high)).mean() >= 0.94


def test_a_short_run_of_losses_does_not_look_certain():
    assert mean_of([0] * 10).interval()[1] > 0.15
