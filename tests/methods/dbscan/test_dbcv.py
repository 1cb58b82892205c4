from collections import Counter

import numpy as np
import pytest

from reportgen.methods.dbscan import dbcv as module
from tests.methods.dbscan.cases import Run, clumps
from tests.support import settings_of, space_of


def dbcv(values, labels, **options):
    space = space_of(values, settings_of(normalization="none", **options))
    return module.dbcv_score(space, np.array(labels))


def by_the_definition(points, labels):
    squared = ((points[:, None] - points) ** 2).sum(axis=2)
    power = points.shape[1]
    clusters = [np.flatnonzero(labels == c).tolist() for c in range(labels.max() + 1)]
    clusters = [rows for rows in clusters if len(rows) > 1]
    core = {}
    for rows in clusters:
        for i in rows:
            density = sum(squared[i, j] ** -power for j in rows if squared[i, j]) / (len(rows) - 1)
            core[i] = density ** (-1 / power) if density else 0

    def reach(i, j):
        return max(core[i], core[j], squared[i, j])

    inner, sparseness = [], []
    for rows in clusters:
        tree, edges = rows[:1], []
        while len(tree) < len(rows):
            candidates = ((i, j) for j in rows if j not in tree for i in tree)
            edges.append(min(candidates, key=lambda edge: reach(*edge)))
            tree.append(edges[-1][1])
        nodes = {i for i, degree in Counter(sum(edges, ())).items() if degree > 1}
        inner.append(nodes or set(rows))
        sparseness.append(max(reach(*e) for e in [e for e in edges if set(e) <= nodes] or edges))
    total = 0
    for rows, own, width in zip(clusters, inner, sparseness, strict=True):
        gap = min(reach(i, j) for other in inner if other is not own for i in own for j in other)
        total += len(rows) * (gap - width) / max(gap, width)
    return total / len(points)


@pytest.mark.parametrize("unit", [1, 1e-40, 1e40])
def test_by_hand(unit):
    # Core distances are 1.6, 1, 1.6, so the longest edge is 1.6. The inner nodes are 10 apart.
    score = dbcv(np.array([0, 1, 2, 10, 11, 12, 50]) * unit, [0, 0, 0, 1, 1, 1, -1])
    assert score.value == pytest.approx(6 / 7 * (100 - 1.6) / 100)


@pytest.mark.parametrize("matrix_rows", [0, 1000])
@pytest.mark.parametrize(("features", "min_samples"), [(2, 1), (2, 4), (3, 2), (5, 3)])
@pytest.mark.parametrize("many_features", [1, 100], ids=["by dot products", "by differences"])
def test_matches_the_definition(monkeypatch, many_features, matrix_rows, features, min_samples):
    monkeypatch.setattr(module, "MANY_FEATURES", many_features)
    monkeypatch.setattr(module, "MATRIX_ROWS", matrix_rows)
    values = clumps(3, rows=100, features=features)
    values[90:] = values[:10]
    labels = Run(values, eps=0.6, min_samples=min_samples).labels
    assert dbcv(values, labels).value == pytest.approx(by_the_definition(values, labels))


def test_clusters_of_identical_rows_are_perfect():
    assert dbcv([0, 0, 0, 5, 5], [0, 0, 0, 1, 1]).value == 1


def test_200_features_do_not_overflow():
    labels = np.arange(60) % 2
    values = np.random.default_rng(0).normal(size=(60, 200)) + 100 * labels[:, None]
    # Squared distances are about 2 × 200 within a cluster, and 100² × 200 between the two.
    assert dbcv(values, labels).value == pytest.approx(1 - 2 / 100**2, abs=1e-4)


def test_reasons_for_no_value(monkeypatch):
    values, labels = [0, 1, 5, 6], [0, 0, 1, 1]
    assert dbcv(values, labels, metric="manhattan").reason == "not_euclidean"
    assert dbcv(values, [0, 0, 1, 2]).reason == "too_few_clusters"
    assert dbcv([0, 0, 0, 0], labels).reason == "undefined"
    monkeypatch.setattr(module, "DBCV_ROWS", 3)
    assert dbcv(values, labels).reason == "too_many_rows"
