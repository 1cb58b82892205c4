"""The first two principal components: a view of the data, never an input to the clustering."""

import numpy as np

from reportgen.analysis.common import centred
from reportgen.results import Floats, Projection


def project(points: Floats) -> Projection | None:
    rows, features = points.shape
    if features <= 2:
        return None
    deviations = centred(points)
    # The SVD of the small triangle has the same axes, without a second table-sized factor.
    compact = np.linalg.qr(deviations, mode="r") if rows > features else deviations
    _, singular_values, axes = np.linalg.svd(compact, full_matrices=False)
    loadings = axes[:2].T
    # An axis has no sign of its own. Rounding lets the first of two equal loadings decide.
    largest = np.abs(loadings).round(9).argmax(axis=0)
    loadings = loadings * np.sign(loadings[largest, [0, 1]]) + 0.0
    shares = singular_values**2 / (singular_values**2).sum()
    scores = deviations @ loadings
    if shares[1] < 1e-24:  # the samples lie on a line, and what is left is rounding
        scores[:, 1], shares[1] = 0.0, 0.0
    return Projection(scores, (float(shares[0]), float(shares[1])), loadings)
