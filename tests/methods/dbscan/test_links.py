import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from reportgen.geometry.agreement import adjusted_rand
from reportgen.methods.dbscan.links import join_within, joined, lowest_label_within


@pytest.mark.parametrize("links", [0, 300, 1000, 5000])
def test_joined_gives_scipys_components(links):
    left, right = np.random.default_rng(links).integers(1000, size=(2, links))
    graph = np.zeros((1000, 1000))
    graph[left, right] = 1
    assert (joined(1000, left, right) == connected_components(graph, directed=False)[1]).all()


@pytest.mark.parametrize("order", [1, 2, 3, np.inf])
def test_single_points_join_into_the_components_of_the_full_graph(order):
    points = np.random.default_rng(0).uniform(size=(1500, 2))
    count, expected = connected_components(cdist(points, points, "minkowski", p=order) <= 0.025)
    parts = join_within(points, order, 0.025, np.arange(1500), 1500, np.zeros(1500, int))
    assert 1 < count < 1500
    assert adjusted_rand(parts, expected) == 1


@pytest.mark.parametrize("features", [1, 2, 8])
@pytest.mark.parametrize("is_sorted", [True, False])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_two_large_parts_join_at_the_distance_of_their_closest_pair(features, is_sorted, offset):
    one, other = offset + np.random.default_rng(features).normal(size=(2, 1500, features))
    if is_sorted:  # so that a run's points lie close together
        one, other = one[np.argsort(one[:, 0])], other[np.argsort(other[:, 0])]
    other[:, 0] += 12
    gap = cdist(one, other).min()
    points, parts = np.vstack([one, other]), np.repeat([0, 1], 1500)

    def joined_at(radius):
        return join_within(points, 2, radius, parts, 2, np.zeros(3000, int)).tolist()

    assert joined_at(gap * (1 + 1e-13)) == [0, 0]
    assert joined_at(gap * (1 - 1e-13)) == [0, 1]


def test_the_lowest_label_within_each_radius():
    rng = np.random.default_rng(0)
    points, queries = rng.uniform(size=(2, 2000, 2))
    labels, radii = np.minimum(rng.integers(12, size=2000), 6), rng.uniform(0, 0.04, 2000)
    close = cdist(queries, points) <= radii[:, None]
    expected = [min(labels[row], default=-1) for row in close]
    assert lowest_label_within(points, labels, 2, queries, radii).tolist() == expected
