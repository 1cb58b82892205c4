"""Noise in a large table must not be reported as dozens of clusters."""

import numpy as np
import pytest
from sklearn.datasets import make_circles

from tests.support import chapter_of, text_of, write_table


@pytest.mark.parametrize("options", [{"eps": "auto", "min_samples": "auto"}, {"method": "auto"}])
def test_min_samples_grows_with_the_rows_and_the_chapter_says_so(tmp_path, options):
    rings = make_circles(7_000, factor=0.4, noise=0.04, random_state=0)[0]
    values = np.vstack([rings, np.random.default_rng(0).uniform(-1.3, 1.3, (1_000, 2))])
    chapter = chapter_of(write_table(tmp_path / "t.csv", values), lang="en", brief=True, **options)
    assert chapter.context.n_clusters == 2
    assert "logarithm of the sample size, rounded up: 14." in text_of(chapter)  # 13.48
