import numpy as np
import pandas as pd
import pytest
from scipy.stats import f_oneway

from reportgen.analysis.profiles import describe, f_ratios

pytestmark = pytest.mark.filterwarnings("error")


def test_by_hand():
    values = np.array([[1.0], [7], [40], [3], [9], [2], [8]])
    found = describe(values, np.array([0, 1, -1, 0, 1, 0, 1]))
    assert found.labels.tolist() == [0, 1, -1]
    assert found.counts.tolist() == [3, 3, 1]
    assert found.mean.ravel().tolist() == [2, 8, 40]
    assert found.sd.ravel() == pytest.approx([1, 1, np.nan], nan_ok=True)
    assert found.deviation.ravel() == pytest.approx(np.array([-8, -2, 30]) / (1108 / 7) ** 0.5)
    assert found.eta_squared == pytest.approx([54 / 58])


@pytest.mark.parametrize("clusters", [4, 300])
def test_against_pandas(clusters):
    random = np.random.default_rng(0)
    values = random.normal(size=(2000, 3)) * [1, 100, 0.01]
    labels = random.permutation(np.arange(2000) % clusters)
    frame, found = pd.DataFrame(values), describe(values, labels)
    grouped = frame.groupby(labels)
    for ours, theirs in [
        (found.mean, grouped.mean()),
        (found.sd, grouped.std()),
        (found.median, grouped.median()),
        (found.deviation, (grouped.mean() - frame.mean()) / frame.std(ddof=0)),
        (found.overall_mean, frame.mean()),
        (found.overall_sd, frame.std()),
        (found.overall_median, frame.median()),
        (found.overall_min, frame.min()),
        (found.overall_max, frame.max()),
        (found.eta_squared, grouped.transform("mean").var() / frame.var()),
    ]:
        assert ours == pytest.approx(theirs.to_numpy())


@pytest.mark.parametrize(("offset", "unit"), [(1.7e15, 1), (0, 1e40), (0, 1e-40)])
def test_offsets_and_extreme_units(offset, unit):
    values = offset + unit * np.array([[1.0], [2], [3], [7], [8], [9]])
    found = describe(values, np.repeat([0, 1], 3))
    assert (found.mean.ravel() - offset) / unit == pytest.approx([2, 8])
    assert found.sd.ravel() / unit == pytest.approx([1, 1])
    assert found.eta_squared == pytest.approx([54 / 58])


def test_equal_values_have_no_spread_at_all():
    found = describe(np.array([[0.1]] * 6 + [[5.0]]), np.array([0, 0, 0, 1, 1, 1, -1]))
    assert found.mean[:2].tolist() == [[0.1], [0.1]]
    assert found.sd[:2].tolist() == [[0], [0]]
    assert found.eta_squared.tolist() == [0]


def test_an_effect_size_needs_two_clusters():
    assert describe(np.array([[1.0], [2], [9]]), np.array([0, 0, -1])).eta_squared is None


def test_f_is_that_of_a_one_way_anova_without_the_noise():
    values = np.random.default_rng(0).normal(size=(40, 3))
    labels = np.repeat([0, 1, 2, -1], 10)
    expected = f_oneway(*(values[labels == label] for label in range(3))).statistic
    assert f_ratios(describe(values, labels)) == pytest.approx(expected)
