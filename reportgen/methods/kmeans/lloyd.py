"""scikit-learn's k-means, made to give the same labels on any number of cores."""

import warnings
from functools import cache
from typing import Any

import numpy as np

from reportgen.geometry.distance import pairwise
from reportgen.geometry.partitions import by_first_row
from reportgen.results import Floats, Ints

# Starts, by the most rows. One start in five finds the best four clusters of USArrests' 50 rows.
# A larger table has smoother optima, and each start costs more.
STARTS = ((300, 100), (1_000, 30))
FEWEST_STARTS = 10
MOST_ROUNDS = 1_000


def starts_for(rows: int) -> int:
    """How many k-means++ starts a table of this size gets."""
    return next((starts for most, starts in STARTS if rows <= most), FEWEST_STARTS)


def kmeans_labels(points: Floats, count: int, seed: int) -> Ints | None:
    """The best of all starts, numbered by first row; None where the rows give fewer clusters.

    A start stops when its centres hardly move. The best then runs on until no label changes, so
    that each centre is its cluster's mean and each sample is nearest to its own centre.
    """
    starts = starts_for(len(points))
    rough = _fitted(points, n_clusters=count, n_init=starts, random_state=seed)
    settled = _fitted(
        points, n_clusters=count, init=rough.cluster_centers_, tol=0, max_iter=MOST_ROUNDS
    )
    labels = by_first_row(settled.labels_)
    return labels if labels.max() + 1 == count else None


def weighted_labels(points: Floats, weights: Ints, count: int, seed: int) -> Ints:
    """A quicker fit, for a resample in which each point was drawn `weights` times."""
    starts = iter(first_centres(points, weights, count, FEWEST_STARTS, seed))

    def next_start(centred: Floats, *_: Any, **__: Any) -> Floats:
        return centred[next(starts)]

    model = _fitted(points, weights, n_clusters=count, init=next_start, n_init=FEWEST_STARTS)
    return by_first_row(model.labels_)


def first_centres(points: Floats, weights: Ints, count: int, starts: int, seed: int) -> Ints:
    """The rows that greedy k-means++ picks, as starts × count.

    It draws all the starts at once. One by one, they would take most of a small table's run.
    """
    random, trials = np.random.default_rng(seed), 2 + int(np.log(count))
    each_start, chosen = np.arange(starts), np.empty((starts, count), np.int64)
    chosen[:, 0] = random.choice(len(points), starts, p=weights / weights.sum())
    to_nearest = pairwise(points[chosen[:, 0]], points, 2) ** 2
    for place in range(1, count):
        # Rows are tried with chances in proportion to their squared distance from the centres.
        chances = np.cumsum(weights * to_nearest, axis=1)[:, None, :]
        drawn = random.random((starts, trials, 1)) * chances[:, :, -1:]
        tried = np.count_nonzero(chances < drawn, axis=2)
        to_tried = pairwise(points[tried.ravel()], points, 2).reshape(starts, trials, -1) ** 2
        outcomes = np.minimum(to_tried, to_nearest[:, None, :])
        best = (outcomes @ weights).argmin(axis=1)
        chosen[:, place], to_nearest = tried[each_start, best], outcomes[each_start, best]
    return chosen


def _fitted(points: Floats, weights: Ints | None = None, **parameters: Any) -> Any:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    # Several threads add up their sums in no fixed order, which can tip a tie.
    with _thread_pools().limit(limits=1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # of too few distinct rows
        return KMeans(**parameters).fit(points, sample_weight=weights)


@cache
def _thread_pools() -> Any:
    """Those of the libraries loaded so far. Looking for them takes longer than a small fit."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
