"""A resample's k-means, against scikit-learn's."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans, kmeans_plusplus

from reportgen.geometry.partitions import by_first_row
from reportgen.methods.kmeans.refit import first_centres, weighted_labels


@pytest.mark.parametrize("count", [1, 3, 8])
def test_starts_are_as_good_as_scikit_learns(count):
    rng = np.random.default_rng(0)
    points, weights = rng.lognormal(size=(40, 3)), rng.integers(1, 5, 40)

    def costs(starts):
        squares = cdist(points, points, "sqeuclidean")
        return np.array([squares[rows].min(axis=0) @ weights for rows in starts])

    ours = first_centres(points, weights, count, 600, seed=0)
    theirs = [
        kmeans_plusplus(points, count, sample_weight=weights, random_state=seed)[1]
        for seed in range(600)
    ]
    assert all(len(set(rows)) == count for rows in ours)
    error = np.hypot(costs(ours).std(), costs(theirs).std()) / 600**0.5
    assert abs(costs(ours).mean() - costs(theirs).mean()) < 3 * error


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("rows", "features", "count"), [(20, 8, 3), (200, 1, 4), (900, 5, 7)])
def test_the_same_starts_give_scikit_learns_labels(rows, features, count, seed):
    rng = np.random.default_rng(seed)
    points, weights = 1e6 + rng.lognormal(size=(rows, features)), rng.integers(1, 5, rows)
    fits = [
        KMeans(count, init=points[start]).fit(points, sample_weight=weights)
        for start in first_centres(points, weights, count, 10, seed)
    ]
    best = min(fits, key=lambda fit: fit.inertia_)
    assert np.array_equal(weighted_labels(points, weights, count, seed), by_first_row(best.labels_))


def test_fewer_distinct_points_than_clusters():
    points = np.array([[0.0], [0.0], [5.0], [5.0]])
    assert weighted_labels(points, np.ones(4, int), 3, seed=0).tolist() == [0, 0, 1, 1]
