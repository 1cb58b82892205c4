import numpy as np

from reportgen.analysis.levels import Levels, find_levels

SPREAD = np.random.default_rng(0).normal(size=120)


def levels(labels, *columns):
    return find_levels(np.column_stack([SPREAD, *columns]), np.array(labels))


def test_clusters_that_are_a_dummy_but_for_two_rows():
    dummy = np.repeat([0, 1], 60)
    assert levels([1, 1, *dummy[2:]], dummy) == Levels((1,), tell_clusters_apart=True)


def test_a_dummy_cannot_explain_three_clusters():
    assert levels(np.repeat([0, 1, 2], 40), np.repeat([0, 1, 0], 40)) == Levels((1,), False)


def test_two_dummies_can_explain_four():
    first, second = np.repeat([0, 1], 60), np.tile([0, 1], 60)
    assert levels(2 * first + second, first, second) == Levels((1, 2), True)


def test_an_unrelated_dummy_and_tiny_clusters_say_nothing():
    assert levels(np.repeat([0, 1], 60), np.tile([0, 1], 60)) is None
    assert levels(np.arange(120), np.tile([0, 1], 60)) is None
