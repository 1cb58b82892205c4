"""The clustering methods. Each is a package here, with one subclass of `base.Method`."""

from collections.abc import Mapping
from typing import Any

from reportgen.methods.base import Method
from reportgen.methods.dbscan import Dbscan
from reportgen.methods.hierarchical import Hierarchical
from reportgen.methods.kmeans import KMeans

AnyMethod = Method[Any, Any]

# Each with its default parameters. mypy refuses one here that lacks a function.
_DEFAULTS: tuple[AnyMethod, ...] = (Dbscan(), Hierarchical(), KMeans())
METHODS: Mapping[str, AnyMethod] = {method.name: method for method in _DEFAULTS}

# What `--method auto` chooses between. Its rule is in `analysis/auto.py`.
AUTOMATIC: Mapping[str, AnyMethod] = {
    "dbscan": Dbscan(eps="auto", method_auto=True),
    "kmeans": KMeans(method_auto=True),
}
