"""A preview reuses earlier work, and still gives the labels of a fresh run."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs

from reportgen import pipeline
from reportgen.analysis.preview import Previewer
from tests.support import settings_of, write_table

MOVES = {
    "dbscan": [
        {"eps": 0.3, "min_samples": 8},
        {"eps": 0.12, "min_samples": 8},
        {"eps": 0.9, "min_samples": 3},
        {"eps": 0.25, "min_samples": 18},  # within the first table of neighbours
        {"eps": "auto", "min_samples": 17},
        {"eps": 0.5, "min_samples": 60},  # past it
        {"eps": "auto", "min_samples": 4},
    ],
    "hierarchical": [{"clusters": 2}, {"clusters": 7}, {"height": 3}, {"linkage": "average"}],
    "kmeans": [{"clusters": 3}, {"clusters": 5}],
    "auto": [{}],
}


@pytest.mark.parametrize("method", MOVES)
def test_each_move_gives_what_a_fresh_fit_does(tmp_path, method):
    values = make_blobs(300, 3, centers=4, cluster_std=1.5, random_state=3)[0].round()  # with ties
    start = settings_of()
    dataset = pipeline.read(write_table(tmp_path / "blobs.csv", values), start)
    previewer = Previewer(dataset, start.preparing, seed=0)
    for move in MOVES[method]:
        settings = settings_of(method=method, brief=True, **move)
        quick, fresh = previewer.analyse(settings.method), pipeline.fit(dataset, settings)
        assert np.array_equal(quick.clustering.labels, fresh.clustering.labels), move
        assert quick.clustering.parameters == fresh.clustering.parameters
        assert quick.silhouette.overall.value == pytest.approx(fresh.silhouette.overall.value)
