import numpy as np
import pytest

from reportgen.geometry.partitions import by_value


@pytest.mark.parametrize("levels", [2, 5, 1000])
@pytest.mark.parametrize("features", [1, 4, 9])
def test_rows_are_ordered_as_by_lexsort(levels, features):
    points = np.random.default_rng(0).integers(levels, size=(200, features)).astype(float)
    assert by_value(points).tolist() == np.lexsort(points.T).tolist()
