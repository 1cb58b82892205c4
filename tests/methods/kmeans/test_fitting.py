import numpy as np
import pytest
from sklearn.datasets import load_iris, make_blobs
from threadpoolctl import threadpool_limits

from reportgen.errors import Refusal
from reportgen.methods import KMeans
from reportgen.methods.kmeans import fitting
from tests.support import keys_of, settings_of, space_of

pytestmark = pytest.mark.filterwarnings("error")


def plain(values, **options):
    return space_of(values, settings_of(normalization="none", **options))


def fit(values, clusters="auto", seed=0, **options):
    return KMeans(clusters=clusters).fit(plain(values, **options), seed)


def test_by_hand():
    result = fit([10, 0, 2, 14], 2)
    assert result.labels.tolist() == [0, 1, 1, 0]  # numbered by first row
    assert result.details.centres.tolist() == [[12], [1]]
    assert result.details.distances.tolist() == [2, 1, 1, 2]
    assert result.details.inertia == 10


@pytest.mark.parametrize("seed", range(3))
def test_iris_gives_the_result_of_rs_kmeans(seed):
    result = fit(load_iris().data, 3, seed)
    assert sorted(result.sizes) == [38, 50, 62]
    assert result.details.inertia == pytest.approx(78.85144, abs=5e-6)


def test_every_sample_is_nearest_to_its_own_centre():
    values = np.random.default_rng(0).random((5_000, 2))  # here the starts stop early
    result = fit(values, 7)
    again = KMeans().assign(plain(values), result, values)
    assert np.array_equal(again.labels, result.labels)
    assert not again.remarks


def test_the_number_of_threads_decides_nothing():
    ties = np.random.default_rng(0).integers(1, 6, (2_000, 3)) / 10
    results = []
    for threads in (1, 4):
        with threadpool_limits(threads):
            results.append(fit(ties, 6))
    assert np.array_equal(results[0].labels, results[1].labels)


def test_a_new_sample_takes_the_nearest_centre_and_is_marked_if_far_out():
    values = [0, 2, 10, 14]
    assigned = KMeans().assign(plain(values), fit(values, 2), np.array([[1.5], [6], [7], [14]]))
    assert assigned.labels.tolist() == [0, 0, 1, 1]
    distance, outside = assigned.columns
    assert distance.values.tolist() == [0.5, 5, 5, 2]
    assert outside.values.tolist() == [False, True, True, False]
    assert assigned.remarks[0].values == {"count": 2}


def test_a_large_table_is_searched_on_a_sample_and_fitted_whole(monkeypatch):
    monkeypatch.setattr(fitting, "SEARCH_ROWS", 40)
    result = fit(make_blobs(400, centers=[(0, 0), (20, 0), (0, 20)], random_state=0)[0])
    assert result.details.search.sample_size == 40
    assert sorted(result.sizes) == [133, 133, 134]


def test_the_search_ends_with_the_distinct_rows():
    result = fit([1, 1, 1, 5, 5, 5, 9, 9, 9])
    assert [each.n_clusters for each in result.details.search.candidates] == [2, 3]
    assert result.details.inertia == 0


@pytest.mark.parametrize(("clusters", "labels"), [(1, [0, 0]), (2, [0, 1])])
def test_two_rows(clusters, labels):
    assert fit([3, 4], clusters).labels.tolist() == labels


@pytest.mark.parametrize(
    ("values", "clusters", "options", "key"),
    [
        ([0, 1, 2], 2, {"metric": "manhattan"}, "kmeans.needs_euclidean"),
        ([0, 1, 2], 4, {}, "methods.too_many_clusters"),
        ([0, 1], "auto", {}, "methods.too_few_to_choose"),
        ([0, 0, 1, 1], 3, {}, "kmeans.too_few_distinct"),
        ([0, 1, 2, 3, 1e30], 4, {}, "kmeans.rows_too_close"),
    ],
)
def test_refusals(values, clusters, options, key):
    with pytest.raises(Refusal) as refused:
        fit(values, clusters, **options)
    assert keys_of(refused.value.problems) == [key]
