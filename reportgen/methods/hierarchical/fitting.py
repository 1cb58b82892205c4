"""The reported fit: one tree, cut by a count, by a height or by the best silhouette."""

import numpy as np

from reportgen.errors import Refusal
from reportgen.geometry.silhouette import silhouettes
from reportgen.geometry.space import widened
from reportgen.messages import Message
from reportgen.methods.hierarchical.cophenetic import cophenetic_correlation
from reportgen.methods.hierarchical.results import Candidate, TreeFit
from reportgen.methods.hierarchical.tree import MAX_ROWS, cut, grow, package_for
from reportgen.progress import announce
from reportgen.results import Clustering, Floats, Space
from reportgen.settings import Settings

AUTO_MOST_CLUSTERS = 10
SILHOUETTE_TIE = 1e-12
SLOW_ROWS = 10_000


def fit(space: Space, settings: Settings) -> Clustering[TreeFit]:
    rows = len(space.points)
    _check(space, settings)
    if rows >= SLOW_ROWS:
        announce(Message("stage.tree", rows=rows))
    merges = grow(space, settings.linkage)
    heights = merges[:, 2]

    candidates: tuple[Candidate, ...] = ()
    cut_height, on_tie, on_merge = settings.height, False, False
    if cut_height is not None:
        made = int(np.count_nonzero(heights <= widened(cut_height, space)))
        n_clusters = rows - made
        on_merge = made > 0 and cut_height <= widened(heights[made - 1], space)
    else:
        if settings.clusters == "auto":
            candidates = _candidates(space, merges, settings.seed)
            n_clusters = _best(candidates)
        else:
            n_clusters = settings.clusters
        made = rows - n_clusters
        if n_clusters > 1:
            below, above = float(heights[made - 1]) if made else 0.0, float(heights[made])
            cut_height = below / 2 + above / 2
            on_tie = made > 0 and above <= widened(below, space)

    parameters: dict[str, float | int | str] = {"linkage": settings.linkage, "clusters": n_clusters}
    if settings.height is not None:
        parameters["height"] = settings.height
    details = TreeFit(
        merges=merges,
        cut_height=cut_height,
        cut_on_tie=on_tie,
        candidates=candidates,
        cophenetic=cophenetic_correlation(space, merges),
        computed_by=package_for(rows, settings.linkage),
        cut_on_merge=on_merge,
    )
    return Clustering(cut(merges, n_clusters), parameters, details)


def _check(space: Space, settings: Settings) -> None:
    rows = len(space.points)
    if settings.linkage == "ward" and space.order != 2:
        raise Refusal(
            f"Ward's linkage is defined for Euclidean distance only, not '{settings.metric}'. "
            "Use --metric euclidean, or --linkage average, complete or single."
        )
    if rows > MAX_ROWS:
        raise Refusal(
            f"Hierarchical clustering takes at most {MAX_ROWS:,} rows, as it holds the distance "
            f"of every pair; this table has {rows:,}. Use --method dbscan, or a sample of the rows."
        )
    if rows < 2:
        raise Refusal("Hierarchical clustering needs at least 2 rows.")
    if settings.height is not None:
        return
    if settings.clusters == "auto":
        if rows < 3:
            raise Refusal(
                "--clusters auto compares silhouettes, which need at least 3 rows; this table "
                "has 2. Give --clusters 1 or --clusters 2."
            )
    elif settings.clusters > rows:
        raise Refusal(
            f"--clusters {settings.clusters} asks for more clusters than the table has rows. "
            f"Give at most {rows}, or auto."
        )


def _candidates(space: Space, merges: Floats, seed: int) -> tuple[Candidate, ...]:
    counts = range(2, min(AUTO_MOST_CLUSTERS, len(merges)) + 1)
    partitions = [cut(merges, count) for count in counts]
    scores = silhouettes(space.points, space.order, partitions, seed, exact=True)
    return tuple(map(Candidate, counts, scores))


def _best(candidates: tuple[Candidate, ...]) -> int:
    values = np.array([candidate.silhouette.value for candidate in candidates], dtype=float)
    return candidates[int(np.argmax(values >= values.max() - SILHOUETTE_TIE))].n_clusters
