"""Tells clumped data from uniform random data, in which any method still finds "clusters".

A Monte Carlo test: the data is clumped if its mean distance to the kth neighbour is below that of
each of 199 uniform tables. A near k sees rings and small clusters, and a far k sees broad ones
that almost touch. Both are tried, so uniform data passes at most once in a hundred times.
"""

import math

import numpy as np

from reportgen.analysis.common import centred
from reportgen.results import Floats, Space, Uniformity

NEAR_K, MOST_FAR_K = 2, 20  # the far k is the square root of the rows
FEWEST_ROWS = 20
MOST_REFERENCES = 199
# Drawing stops here if one table was as clumped as the data, or all are beyond DECISIVE_SDS.
FEWEST_REFERENCES = 19
DECISIVE_SDS = 6.0
DECISIVE_SHARE = 0.25  # of the mean, for tables so full of repeats that their SD says little
# A large table gets a quick look first, and a closer one unless that is decisive. In cells:
QUICK_CELLS, CLOSE_CELLS = 2_000, 16_000
FEWEST_SAMPLED = 200
# Repeated values are a scale's levels, unless a gap of this many typical steps divides them.
LEVEL_GAP = 3.0
STEPS_PER_ROW = 10  # finer rounding makes no difference
ROWS_PER_COMBINATION = 20


def compare_with_uniform(space: Space, seed: int) -> Uniformity | None:
    rows, features = space.points.shape
    if rows < FEWEST_ROWS:
        return None
    random = np.random.default_rng([seed, 2])
    quick, close = (
        min(rows, max(cells // features, FEWEST_SAMPLED)) for cells in (QUICK_CELLS, CLOSE_CELLS)
    )
    if quick < close:
        glance, decisive = _look(space, quick, NEAR_K, FEWEST_REFERENCES, random)
        if decisive:
            return glance
    near, _ = _look(space, close, NEAR_K, MOST_REFERENCES, random)
    far_k = min(math.isqrt(close), MOST_FAR_K)
    if near is None or near.clumped or near.k >= far_k:
        return near
    far, _ = _look(space, close, far_k, MOST_REFERENCES, random)
    return far if far and far.clumped else near


def mean_neighbour_distance(points: Floats, k: int, order: float) -> float:
    from scipy.spatial import KDTree

    return float(KDTree(points, leafsize=16).query(points, [k + 1], p=order)[0].mean())


def _look(
    space: Space, size: int, k: int, most_references: int, random: np.random.Generator
) -> tuple[Uniformity | None, bool]:
    """The test on `size` rows, and whether they are clumped beyond doubt."""
    rows = len(space.points)
    chosen = random.choice(rows, size, replace=False)
    points = centred(space.points[chosen])
    # No difference then exceeds 1, so that no power of one overflows.
    unit = np.ldexp(1.0, np.frexp(np.ptp(points, axis=0).max())[1])
    points = points / unit
    levels = [_levels(column) for column in points.T]

    least_margin = 0.0
    if all(column is not None for column in levels):
        # Rows must repeat, so look past the copies that a uniform table would have too.
        combinations = math.prod(len(column) for column in levels if column is not None)
        points = points[: ROWS_PER_COMBINATION * combinations]
        k = max(k, -(-2 * len(points) // combinations))
        if k > len(points) / 4:
            return None, False
        if len(points) > combinations:
            least_margin = DECISIVE_SHARE

    observed = mean_neighbour_distance(points, k, space.order)
    references: list[float] = []
    decisive = False
    while len(references) < most_references:
        table = _uniform_table(points, levels, random)
        references.append(mean_neighbour_distance(table, k, space.order))
        if len(references) >= FEWEST_REFERENCES:
            # Tables of levels can tie with the data, and rounding must not break the tie.
            if math.isclose(observed, min(references), rel_tol=1e-9):
                observed = min(references)
            mean, sd = float(np.mean(references)), float(np.std(references, ddof=1))
            margin = max(DECISIVE_SDS * sd, least_margin * mean)
            decisive = observed < min(*references, mean - margin)
            if decisive or observed >= min(references):
                break
    result = Uniformity(
        k=k,
        observed=observed * float(unit),
        reference_low=min(references) * float(unit),
        reference_mean=float(np.mean(references) * unit),
        references=len(references),
        sample_size=len(points) if len(points) < rows else None,
    )
    return result, decisive


def _levels(column: Floats) -> Floats | None:
    """The values that a feature can take, or None if it is as good as continuous."""
    levels = np.unique(column)
    steps = np.diff(levels)
    if len(levels) <= len(column) / 2 and (
        len(levels) == 1 or steps.max() <= LEVEL_GAP * np.median(steps) * (1 + 1e-9)
    ):
        return levels
    # Rounded values, such as ages, repeat by chance: the reference is rounded alike.
    if levels[-1] - levels[0] <= STEPS_PER_ROW * len(column) * steps.min():
        multiples = steps / steps.min()
        if np.abs(multiples - multiples.round()).max() < 0.01:
            return np.linspace(levels[0], levels[-1], int(multiples.round().sum()) + 1)
    return None


def _uniform_table(
    points: Floats, levels: list[Floats | None], random: np.random.Generator
) -> Floats:
    shares = random.random(points.shape)
    # The data touches both ends of its range, so a fair reference must too.
    stretched = (shares - shares.min(axis=0)) / np.ptp(shares, axis=0)
    table = points.min(axis=0) + stretched * np.ptp(points, axis=0)
    for feature, own in enumerate(levels):
        if own is not None:
            table[:, feature] = own[(shares[:, feature] * len(own)).astype(np.int64)]
    return table
