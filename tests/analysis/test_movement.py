"""Units' paths through the clusters, against tables worked out by hand."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from reportgen.analysis.movement import follow_units
from tests.panels import panel_of

# A digit is a label, x is noise, and a dot is a period without a row.
PATHS = ["0000", "0011", "010.", "0..1", ".1x1", "..x.", "1.11"]


@pytest.fixture(scope="module")
def movement():
    return follow_units(*panel_of(PATHS))


def test_a_spell_ends_at_a_change_and_at_a_missing_period(movement):
    spells = movement.spells
    found = np.column_stack([spells.unit, spells.label, spells.start, spells.end]).tolist()
    assert found[:3] == [[0, 0, 0, 3], [1, 0, 0, 1], [1, 1, 2, 3]]
    assert found[-3:] == [[5, -1, 2, 2], [6, 1, 0, 0], [6, 1, 2, 3]]


def test_no_step_leads_across_a_missing_period(movement):
    assert movement.steps == {(0, 0): 4, (0, 1): 2, (1, 0): 1, (1, 1): 2, (1, -1): 1, (-1, 1): 1}


def test_who_stayed_returned_and_moved(movement):
    assert np.flatnonzero(movement.stayed).tolist() == [0, 6]
    assert np.flatnonzero(movement.returned).tolist() == [2, 4]
    assert np.flatnonzero(movement.moved).tolist() == [1, 3]
    assert movement.changes.tolist() == [0, 1, 2, 1, 2, 0, 0]
    assert movement.first_to_last == {(0, 0): 2, (0, 1): 2, (1, 1): 2}


def test_a_panel_without_neighbouring_rows_has_no_steps():
    assert follow_units(*panel_of(["0.1.", ".1.1"])).steps == {}


@pytest.mark.parametrize("seed", range(5))
def test_steps_agree_with_counting_letters(seed):
    rng = np.random.default_rng(seed)
    paths = ["".join(rng.choice(list("012."), 8)) + "0" for _ in range(20)]
    pairs = [pair for path in paths for pair in pairwise(path) if "." not in pair]
    assert follow_units(*panel_of(paths)).steps == Counter((int(a), int(b)) for a, b in pairs)
