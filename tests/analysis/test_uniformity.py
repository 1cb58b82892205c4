import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris, make_blobs, make_circles, make_moons

from reportgen.analysis.uniformity import compare_with_uniform
from tests.support import settings_of, space_of


def compared(values, seed=0, **options):
    return compare_with_uniform(space_of(np.asarray(values, float), settings_of(**options)), seed)


def rated(centres):
    noisy = np.repeat(centres, 100, axis=0) + np.random.default_rng(0).normal(0, 0.6, (200, 3))
    return noisy.round().clip(1, 5)


CLUMPED = {
    "blobs": make_blobs(750, centers=[(1, 1), (-1, -1), (1, -1)], cluster_std=0.4, random_state=0),
    "rings": make_circles(200, factor=0.5, noise=0.05, random_state=0),
    "moons": make_moons(100, noise=0.08, random_state=0),
    "iris": load_iris(return_X_y=True),
    "31 skewed rows": [np.random.default_rng(0).lognormal(0, 0.6, (31, 8))],
    "two broad groups on one axis": make_blobs(200, centers=[[0], [6]], random_state=0),
    "many small clusters": make_blobs(30_000, centers=2000, cluster_std=0.01, random_state=0),
    "ratings": [rated([[2, 2, 2], [4, 4, 4]])],
    "whole numbers with a gap": [np.tile([1, 2, 3, 4, 5, 91, 92, 93, 94, 95], 9)[:, None]],
}


@pytest.mark.parametrize("name", CLUMPED)
def test_clumped_data_is_not_called_uniform(name):
    assert compared(CLUMPED[name][0]).clumped


@pytest.mark.parametrize(
    "draw",
    [
        lambda random: random.random((60, 2)),
        lambda random: random.random((31, 8)),
        lambda random: random.integers(1, 6, (120, 2)),
        lambda random: random.integers(1, 6, (60, 5)),
        lambda random: np.column_stack([random.integers(2, size=60), random.random(60)]),
        lambda random: random.integers(60, size=(100, 1)),
    ],
    ids=["plane", "wide", "two ratings", "five ratings", "mixed", "rounded"],
)
def test_uniform_data_is_seldom_called_clumped(draw):
    random = np.random.default_rng(0)
    # At a rate of 1%, more than 4 in 100 come up 3 times in 1,000.
    assert sum(compared(draw(random), seed).clumped for seed in range(100)) <= 4


@pytest.mark.parametrize("unit", [1, 2e40, 1e-40])
def test_the_statistic_is_in_the_runs_metric_and_units(unit):
    values = load_iris().data
    found = compared(values * unit, normalization="none", metric="manhattan")
    expected = np.sort(cdist(values, values, "cityblock"), axis=1)[:, found.k].mean()
    assert found.observed / unit == pytest.approx(expected)
    assert found.sample_size is None


def test_the_reference_on_one_axis_is_the_known_mean():
    found = compared(np.linspace(0, 1, 1000)[:, None], normalization="none")
    assert found.reference_mean == pytest.approx(found.k / 2000, rel=0.02)
    assert not found.clumped


def test_a_large_table_is_judged_on_a_stated_sample():
    found = compared(np.random.default_rng(0).random((20_000, 2)))
    assert (found.sample_size, found.clumped) == (8000, False)


@pytest.mark.parametrize("values", [np.arange(19), np.arange(100) % 2])
def test_too_few_rows_or_values_to_tell(values):
    assert compared(values[:, None]) is None
