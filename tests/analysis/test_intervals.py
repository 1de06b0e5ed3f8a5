"""The intervals, against scipy's and against known truths."""

from math import isnan

import numpy as np
import pytest
from scipy import stats

from ttt.analysis.intervals import mean_interval, share_interval


@pytest.mark.parametrize(("hits", "trials"), [(50, 100), (10, 10), (0, 7), (3, 85)])
def test_a_share_has_wilsons_interval(hits, trials):
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    assert share_interval(hits / trials, trials) == pytest.approx(tuple(expected))


def test_no_evidence_gives_no_interval():
    assert all(map(isnan, [*share_interval(0, 0), *mean_interval([])]))


def test_a_few_values_that_agree_claim_no_certainty():
    low, high = mean_interval([1, 1, 1, 1, 1])
    assert low < 0.6 and high == 1


@pytest.mark.parametrize(("pairs", "chances"), [(100, [0.1, 0.7, 0.2]), (40, [0.02, 0.88, 0.1])])
def test_a_paired_difference_is_covered_95_times_in_100(pairs, chances):
    samples = np.random.default_rng(0).choice([-1, 0, 1], (1000, pairs), p=chances)
    intervals = [mean_interval(values, least=-1) for values in samples]
    covered = np.mean([low <= chances[2] - chances[0] <= high for low, high in intervals])
    assert 0.935 <= covered <= 0.985
