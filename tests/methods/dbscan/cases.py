"""Tables, and DBSCAN by scikit-learn from a full matrix of distances."""

import numpy as np
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN

from reportgen.geometry.silhouette import silhouette
from tests.support import settings_of, space_of

METRICS = [
    {"metric": "euclidean"},
    {"metric": "manhattan"},
    {"metric": "chebyshev"},
    {"metric": "minkowski", "p": 3},
]


class Run:
    def __init__(self, values, **options):
        self.settings = settings_of(**{"normalization": "none", **options})
        self.space = space_of(values, self.settings)
        self.method, self.seed = self.settings.method, self.settings.examining.seed
        self.clustering = self.method.fit(self.space, self.seed)
        self.labels, self.details = self.clustering.labels, self.clustering.details

    def silhouette(self):
        return silhouette(self.space, self.labels, 0)

    def evidence(self):
        return self.method.examine(self.space, self.clustering, self.silhouette(), self.seed)

    def resampler(self):
        return self.method.resampler(self.space, self.clustering, self.seed)


def distances(points, order):
    return cdist(points, points, "minkowski", p=order)


def reference(points, order, eps, min_samples):
    model = DBSCAN(eps * (1 + 1e-9), min_samples=min_samples, metric="precomputed")
    model.fit(distances(points, order))
    return model.labels_, np.isin(np.arange(len(points)), model.core_sample_indices_)


def clumps(seed, rows=300, features=2, count=6, decimals=3):
    """Tight and loose clumps in noise. Few decimals give ties and identical rows."""
    rng = np.random.default_rng(seed)
    owners = rng.integers(count, size=rows)
    spreads = rng.choice([0.05, 0.2, 0.5], count)[owners, None]
    points = rng.uniform(0, 5, (count, features))[owners] + spreads * rng.normal(
        size=(rows, features)
    )
    points[::8] = rng.uniform(0, 5, points[::8].shape)
    return points.round(decimals)


tables = st.builds(
    clumps,
    seed=st.integers(0, 10**6),
    rows=st.sampled_from([2, 9, 120, 400]),
    features=st.integers(1, 3),
    count=st.integers(1, 12),
    decimals=st.sampled_from([1, 3]),
)
options = st.builds(
    lambda metric, eps, min_samples: {**metric, "eps": eps, "min_samples": min_samples},
    st.sampled_from(METRICS),
    st.sampled_from([0.1, 0.2, 0.3, 0.5, 1.0, 2.0]),
    st.sampled_from([1, 2, 3, 5, 12, 40]),
)
