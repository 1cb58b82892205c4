import numpy as np
import pytest
from scipy.spatial.distance import cdist

from reportgen.geometry import index
from reportgen.geometry.index import Index

ORDERS = [1, 1.5, 2, 2.5, 3, 4, 7.5, np.inf]


@pytest.fixture(params=["tree", "scan"])
def route(request, monkeypatch):
    monkeypatch.setattr(index, "SCAN_WORK", 0 if request.param == "scan" else np.inf)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("features", "decimals"), [(3, 0), (9, 0), (10, 6)])
@pytest.mark.parametrize(("count", "share"), [(1, 0.5), (20, 0.5), (20, None), (1100, None)])
def test_neighbours_are_those_of_a_full_matrix(route, order, features, decimals, count, share):
    rng = np.random.default_rng(0)
    points = rng.normal(6 * rng.integers(3, size=(1170, 1)), 1, (1170, features)).round(decimals)
    points, queries = points[:1100] + 1e6, points[1100:] + 1e6
    everything = cdist(queries, points, "minkowski", p=order)
    expected = np.sort(everything)[:, :count]
    bound = np.quantile(expected, share) if share else np.inf
    distances, positions = Index(points, order).nearest(queries, count, bound)
    inside = expected <= bound
    np.testing.assert_allclose(distances[inside], expected[inside], rtol=1e-12)
    assert (distances[~inside] > bound).all()
    for row, found in enumerate(inside):
        own = positions[row, found]
        assert len(set(own)) == len(own)
        np.testing.assert_allclose(everything[row, own], expected[row, found], rtol=1e-12)


@pytest.mark.parametrize("gap", [0, 1e9], ids=["one cloud", "two clouds far apart"])
def test_neighbours_among_many_features_keep_their_digits(gap):
    points = np.random.default_rng(0).normal(size=(400, 30)) + 1e6
    points[::2] += gap
    distances, positions = Index(points, 2).nearest(points, 4)
    everything = cdist(points, points)
    assert (positions == np.argsort(everything)[:, :4]).all()
    np.testing.assert_allclose(distances, np.sort(everything)[:, :4], rtol=1e-12)


@pytest.mark.parametrize("bound", [12, 60], ids=["tight", "loose"])
def test_a_bounded_search_among_very_many_features(monkeypatch, bound):
    monkeypatch.setattr(index, "SCAN_WORK", 0)
    rng = np.random.default_rng(0)
    points = rng.normal(10 * rng.integers(4, size=(900, 1)), 1, (900, 100))
    expected = cdist(points[600:], points[:600]).min(axis=1)
    found = Index(points[:600], 2).nearest(points[600:], 1, bound)[0][:, 0]
    inside = expected <= bound
    assert inside.any() and (found[~inside] > bound).all()
    np.testing.assert_allclose(found[inside], expected[inside], rtol=1e-12)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("distance", [0, 2])
def test_a_distance_equal_to_the_bound_is_found(route, order, distance):
    found, _ = Index(np.zeros((1, 1)), order).nearest(np.full((1, 1), distance), 1, distance)
    assert found[0, 0] == pytest.approx(distance)
