"""HDBSCAN, which needs no eps. The eps rule refers to it, and so does the comparison of methods."""

from reportgen.geometry.distance import metric_arguments
from reportgen.results import Floats, Ints

# scikit-learn's two routes break ties differently, so another value would change stored results.
TREE_FEATURES = 15


def hdbscan(points: Floats, order: float, least_size: int, min_samples: int) -> Ints:
    """scikit-learn's labels, with −1 for noise."""
    from scipy.spatial.distance import pdist, squareform
    from sklearn.cluster import HDBSCAN

    params = metric_arguments(order)
    metric, algorithm = params.pop("metric"), "kd_tree"
    if points.shape[1] > TREE_FEATURES or metric == "minkowski":
        # These distances are slow, and the tree's route computes each many times.
        points = squareform(pdist(points, metric, **params))
        metric, algorithm = "precomputed", "brute"
    return HDBSCAN(
        min_cluster_size=least_size,
        min_samples=min_samples,
        metric=metric,
        metric_params=params,
        algorithm=algorithm,
        copy=True,
    ).fit_predict(points)
