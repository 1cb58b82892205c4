import numpy as np
import pytest
from sklearn.metrics import calinski_harabasz_score, davies_bouldin_score

from reportgen.geometry.dispersion import dispersion


def of(values, labels):
    return dispersion(np.array(values, float).reshape(len(labels), -1), np.array(labels))


def test_by_hand_and_without_the_noise():
    found = of([0, 2, 10, 14, 99], [0, 0, 1, 1, -1])  # means 1 and 12, spreads 1 and 2
    assert (found.within, found.total) == (10, 131)
    assert found.calinski_harabasz.value == pytest.approx(121 / (10 / 2))
    assert found.davies_bouldin.value == pytest.approx(3 / 11)


@pytest.mark.parametrize("clusters", [2, 7, 600])
def test_both_indices_are_scikit_learns(clusters):
    random = np.random.default_rng(clusters)
    points, labels = random.normal(size=(1500, 3)), np.arange(1500) % clusters
    found = dispersion(points + 1e6, labels)
    assert found.calinski_harabasz.value == pytest.approx(calinski_harabasz_score(points, labels))
    assert found.davies_bouldin.value == pytest.approx(davies_bouldin_score(points, labels))


@pytest.mark.parametrize(
    ("values", "labels", "reasons"),
    [
        ([0, 1], [-1, -1], ["no_clusters"] * 2),
        ([0, 1], [0, 0], ["one_cluster"] * 2),
        ([0, 1], [0, 1], ["only_singletons"] * 2),
        ([0.1, 0.1, 0.1, 0.7, 0.7, 0.7], [0, 0, 0, 1, 1, 1], ["undefined", None]),
        ([-1, 1, -2, 2], [0, 0, 1, 1], [None, "undefined"]),
    ],
)
def test_an_index_without_a_value_says_why(values, labels, reasons):
    found = of(values, labels)
    assert [found.calinski_harabasz.reason, found.davies_bouldin.reason] == reasons
