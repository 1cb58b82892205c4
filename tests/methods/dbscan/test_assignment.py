import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.distance import cdist

from reportgen.methods.dbscan.assignment import place
from tests.methods.dbscan.cases import Run, clumps, options, tables


def assigned(run, values):
    new = np.array(values, float).reshape(len(values), -1)
    return place(run.space, run.clustering, run.space.place(new))


def test_by_hand():
    # Every point is a core point; −1 is as near to −10 as to 8.
    run = Run([-19, -18, -10, 8, 16, 17], eps=10, min_samples=3)
    assert run.labels.tolist() == [0, 0, 0, 1, 1, 1]
    result = assigned(run, [-5, -1, -0.5, 27, 28, 1e40])
    assert result.labels.tolist() == [0, 0, 1, 1, -1, -1]
    assert result.distances == pytest.approx([5, 9, 8.5, 10, 11, 1e40])
    assert result.ambiguous.tolist() == [False, True, True, False, False, False]


def test_new_rows_take_the_original_scaling():
    run = Run([0, 1, 99, 100], eps=0.02, min_samples=2, normalization="minmax")
    result = assigned(run, [102, 104])
    assert result.labels.tolist() == [1, -1]
    assert result.distances == pytest.approx([0.02, 0.04])


def test_without_core_points_everything_is_noise():
    result = assigned(Run([0, 5, 10], eps=1, min_samples=2), [0])
    assert result.labels.tolist() == [-1]
    assert np.isnan(result.distances).all()


def test_a_value_that_is_huge_when_scaled_is_noise():
    run = Run([0, 1e-9, 2e-9], eps=2, min_samples=2, normalization="standard")
    assert assigned(run, [1e40, -1e40, 0]).labels.tolist() == [-1, -1, 0]


@given(tables, options)
def test_the_original_rows_get_their_own_labels_back(values, options):
    run = Run(values, normalization="standard", **options)
    result, settled = assigned(run, values), ~run.details.is_shared
    assert (result.labels[settled] == run.labels[settled]).all()
    assert (result.ambiguous == run.details.is_shared).all()


def test_matches_a_search_of_every_core_point():
    run = Run(clumps(1, rows=2000), eps=0.12, min_samples=5)
    new = np.random.default_rng(0).uniform(-1, 6, (3000, 2))
    owners = run.labels[run.details.is_core]
    matrix = cdist(new, run.space.points[run.details.is_core])
    result = assigned(run, new)
    np.testing.assert_allclose(result.distances, matrix.min(axis=1))
    assert (result.labels == np.where(matrix.min(1) <= 0.12, owners[matrix.argmin(1)], -1)).all()
    assert result.ambiguous.tolist() == [len(set(owners[row <= 0.12])) > 1 for row in matrix]
    assert result.ambiguous.any()
