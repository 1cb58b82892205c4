"""The search over numbers of clusters, through each method that uses it."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import calinski_harabasz_score

from reportgen.geometry.silhouette import silhouette
from reportgen.methods import Hierarchical, KMeans, counts
from tests.support import settings_of, space_of

GRID = [(10 * x, 10 * y) for x in range(4) for y in range(3)]
TWELVE = make_blobs(1_008, centers=GRID, cluster_std=0.7, random_state=0)[0]

CLOSE_PAIR = make_blobs(360, centers=[*GRID[:11], (30, 13.3)], cluster_std=0.7, random_state=0)[0]

pytestmark = pytest.mark.parametrize("method", [Hierarchical, KMeans])


def searched(method, values, clusters="auto"):
    space, method = space_of(values, settings_of()), method(clusters=clusters)
    result = method.fit(space, 0)
    widths = silhouette(space, result.labels, 0)
    return result, method.examine(space, result, widths, 0).search, space, widths


def tried(search):
    return [each.n_clusters for each in search.candidates]


def test_auto_looks_past_ten_while_the_silhouette_rises(method):
    result, search, *_ = searched(method, TWELVE)
    assert result.n_clusters == 12
    assert tried(search) == list(range(2, 16))
    assert not search.ends_at_best


def test_past_ten_a_near_tie_goes_by_the_calinski_harabasz_index(method):
    result, search, *_ = searched(method, CLOSE_PAIR)
    assert (search.best.n_clusters, result.n_clusters) == (11, 12)


def test_a_search_that_stops_at_its_limit_says_so(method, monkeypatch):
    monkeypatch.setattr(counts, "MOST", 11)
    result, search, *_ = searched(method, TWELVE)
    assert result.n_clusters == 11
    assert search.ends_at_best


@pytest.mark.parametrize(("clusters", "first", "last"), [(4, 2, 10), (12, 6, 14)])
def test_a_count_that_was_given_is_set_among_its_neighbours(method, clusters, first, last):
    result, search, space, widths = searched(method, TWELVE, clusters)
    assert tried(search) == list(range(first, last + 1))
    used = search.candidates[clusters - first]
    assert np.array_equal(used.sizes, result.sizes)
    assert used.silhouette.value == pytest.approx(widths.overall.value)
    expected = calinski_harabasz_score(space.points, result.labels)
    assert used.dispersion.calinski_harabasz.value == pytest.approx(expected)
    assert used.dispersion.total == pytest.approx(space.points.size)  # standardised
