import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from reportgen.revise.matching import rows_by_values

TABLE = np.random.default_rng(0).normal(size=(12, 3))


def pairs(old, new, has_all_features=True):
    rows = rows_by_values(
        np.array(old, float), np.array(new, float), has_all_features=has_all_features
    )
    return rows and list(zip(*rows, strict=True))


@given(st.permutations(range(12)), st.integers(0, 2))
def test_a_sort_a_deletion_and_a_correction_are_seen_through(order, column):
    new = TABLE[order[:-1]]
    new[4, column] += 1
    assert pairs(TABLE, new) == list(zip(order[:-1], range(11), strict=True))


def test_equal_rows_are_paired_in_order():
    old, new = [[1, 2], [2, 1], [1, 2], [0.0, 0]], [[-0.0, 0], [1, 2], [1, 2], [1, 2]]
    assert pairs(old, new) == [(3, 0), (0, 1), (2, 2)]


def test_equal_rows_may_differ_in_a_feature_that_was_not_compared():
    old = [[1], [1], [2], [2]]
    assert pairs(old, old[::-1], has_all_features=False) is None
    assert pairs(old, old, has_all_features=False) == [(0, 0), (1, 1), (2, 2), (3, 3)]


def test_a_few_equal_rows_are_no_match():
    assert pairs(TABLE, np.vstack([TABLE[:5], TABLE[5:] + 1])) is None
