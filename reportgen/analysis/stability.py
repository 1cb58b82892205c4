"""Hennig's cluster-wise stability: the mean best Jaccard index over bootstrap resamples."""

import numpy as np

from reportgen.messages import Message
from reportgen.progress import ticker
from reportgen.results import NOISE, Floats, Ints, Resampler, Stability


def bootstrap(labels: Ints, resampler: Resampler, seed: int) -> Stability:
    n_clusters, size = int(labels.max()) + 1, len(resampler.rows)
    reported = labels[resampler.rows]
    # A stream of its own: the method may have chosen `rows` with the bare seed.
    random = np.random.default_rng([seed, 1])
    tick = ticker(Message("stage.bootstrap"))
    scores = np.empty((resampler.resamples, n_clusters))
    for resample in range(resampler.resamples):
        draws = random.integers(size, size=size)
        again = resampler.recluster(np.bincount(draws, minlength=size))
        scores[resample] = best_jaccard(reported[draws], again[draws], n_clusters)
        tick((resample + 1) / resampler.resamples)
    times_drawn = np.count_nonzero(~np.isnan(scores), axis=0)
    mean = np.nansum(scores, axis=0) / np.where(times_drawn, times_drawn, np.nan)
    return Stability(mean, resampler.resamples, size if size < len(labels) else None)


def best_jaccard(reported: Ints, again: Ints, n_clusters: int) -> Floats:
    """Each reported cluster against its closest new one; NaN if absent. Noise matches nothing."""
    sizes = np.bincount(reported[reported != NOISE], minlength=n_clusters)
    new_sizes = np.bincount(again[again != NOISE], minlength=1)
    in_both = (reported != NOISE) & (again != NOISE)
    # Only the pairs of clusters that overlap are formed, so there are at most as many as rows.
    pairs, shared = np.unique(
        reported[in_both] * len(new_sizes) + again[in_both], return_counts=True
    )
    old, new = np.divmod(pairs, len(new_sizes))
    best = np.where(sizes > 0, 0.0, np.nan)
    np.maximum.at(best, old, shared / (sizes[old] + new_sizes[new] - shared))
    return best
