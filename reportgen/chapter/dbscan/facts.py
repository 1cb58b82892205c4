"""DBSCAN's own numbers, typed."""

import numpy as np

from reportgen.chapter.context import Context
from reportgen.methods.dbscan import Dbscan
from reportgen.methods.dbscan.findings import DbscanEvidence, DbscanFit
from reportgen.results import Flags, Ints


def typed(c: Context) -> Dbscan:
    """The parameters as the user gave them."""
    assert isinstance(c.analysis.method, Dbscan)
    return c.analysis.method


def fit(c: Context) -> DbscanFit:
    return c.clustering.details


def evidence(c: Context) -> DbscanEvidence:
    return c.diagnostics.evidence


def by_cluster(c: Context, flags: Flags) -> Ints:
    """How many clustered samples have the flag, by cluster, then 0 for the noise."""
    return np.bincount(c.labels[flags & (c.labels >= 0)], minlength=c.n_clusters + 1)
