import numpy as np
import pytest
from sklearn.decomposition import PCA

from reportgen.analysis.projection import project


@pytest.mark.parametrize("shape", [(60, 4), (6, 30)])
@pytest.mark.parametrize("unit", [1, 1e40, 1e-40])
def test_against_scikit_learn(shape, unit):
    points = np.random.default_rng(0).normal(size=shape) * np.arange(1, shape[1] + 1) + 50
    expected, found = PCA(2, svd_solver="full").fit(points), project(points * unit)
    assert found.explained == pytest.approx(expected.explained_variance_ratio_)
    # scikit-learn too makes each component's largest loading positive.
    assert found.loadings == pytest.approx(expected.components_.T)
    assert found.scores / unit == pytest.approx(expected.transform(points))


def test_points_on_a_line_have_no_second_component():
    found = project(np.outer([0.1, 0.2, 0.6], [1, -2, 2]))
    assert found.explained == (1, 0)
    assert found.scores[:, 0] == pytest.approx([0.6, 0.3, -0.9])
    assert found.scores[:, 1].tolist() == [0, 0, 0]


def test_two_features_need_no_projection():
    assert project(np.eye(2)) is None
