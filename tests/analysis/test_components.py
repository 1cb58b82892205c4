import numpy as np
import pytest
from sklearn.datasets import load_iris

from reportgen.analysis.components import kmo
from reportgen.pipeline import fit
from tests.analysis.tables import dataset_of
from tests.support import settings_of

IRIS = load_iris().data


def components(values, **options):
    return fit(dataset_of(values), settings_of(brief=True, **options)).components


def test_iris_gives_the_values_that_spss_and_r_print():
    found = components(IRIS, pca=2)
    assert found.kmo == pytest.approx(0.540, abs=5e-4)
    assert (found.sphericity.chi_square, found.sphericity.df) == (
        pytest.approx(706.96, abs=0.01),
        6,
    )
    assert found.loadings[:, 0] == pytest.approx([0.890, -0.460, 0.992, 0.965], abs=5e-4)


def test_kmo_by_hand():
    # Three features that correlate at 1/2 have partial correlations of 1/3.
    assert kmo(np.full((3, 3), 0.5) + np.eye(3) / 2) == pytest.approx(9 / 13)
    assert kmo(np.eye(3)) == 0.5


def test_a_feature_that_sums_the_others_leaves_no_test():
    found = components(np.column_stack([IRIS, IRIS.sum(axis=1)]), pca=2)
    assert (found.kmo, found.sphericity) == (None, None)
    assert len(found.rotation.eigenvalues) == 4


def test_there_are_none_without_the_option():
    assert components(IRIS) is None


def test_a_dummy_makes_no_gap_once_it_is_rotated():
    random = np.random.default_rng(0)
    values = np.column_stack([random.normal(size=(400, 2)), random.integers(0, 2, 400)])
    settings = settings_of(method="hierarchical", clusters=2, pca=3)
    assert fit(dataset_of(values), settings).diagnostics.gaps.verdict == "typology"
