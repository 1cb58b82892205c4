"""The stretch of the scale that a discrete value stands for.

Nobody can answer 3.5 on a five-point scale, so the empty space between 3 and 4 is no gap.
"""

import numpy as np

from reportgen.results import Floats

# A value reaches at most this many times as far one way as the other, so that the edge of a real
# gap does not fill it.
MOST_LOPSIDED = 3


def cell_extents(points: Floats) -> tuple[Floats, Floats]:
    """How far below and above itself each value reaches.

    A value that occurs more than once reaches halfway to the next on each side; others nowhere.
    """
    below, above = np.zeros_like(points), np.zeros_like(points)
    for feature, column in enumerate(points.T):
        values, of_row, counts = np.unique(column, return_inverse=True, return_counts=True)
        if len(values) == 1:
            continue
        halves = np.pad(np.diff(values) / 2, 1, mode="edge")
        down, up = halves[:-1] * (counts > 1), halves[1:] * (counts > 1)
        below[:, feature] = np.minimum(down, MOST_LOPSIDED * up)[of_row]
        above[:, feature] = np.minimum(up, MOST_LOPSIDED * down)[of_row]
    return below, above
