"""Spares the command line the libraries that scikit-learn and SciPy import, and a run never uses.

Importing scikit-learn takes a third of a small run, and these are over half of that.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from threading import RLock
from types import ModuleType
from typing import Any

# scikit-learn loads these wherever it finds them, and works without them.
HIDDEN = ("pandas", "rich")
# These are loaded on first use. Beside each are the names that scikit-learn imports from it, which
# don't count as a use. Any other name does, so one that a new release imports only costs time.
DEFERRED = {
    "numpy.f2py": (),
    "numpy.testing": (),
    "scipy.integrate": ("trapezoid",),
    "scipy.interpolate": ("BSpline",),
    "scipy.optimize": ("linear_sum_assignment", "linprog", "minimize"),
    "scipy.optimize._linesearch": ("line_search_wolfe2", "scalar_search_wolfe1"),
    "scipy.spatial.transform": (),
    "scipy.stats": ("chi2", "gmean", "rankdata", "spearmanr"),
    # These three would bring in most of scikit-learn's other models.
    "sklearn.cluster._spectral": ("SpectralClustering", "spectral_clustering"),
    "sklearn.neighbors._nca": ("NeighborhoodComponentsAnalysis",),
    "sklearn.neighbors._nearest_centroid": ("NearestCentroid",),
}


def import_sparingly() -> None:
    """Applies to every later import, so only a process of our own may call it."""
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def __init__(self) -> None:
        self._deferred: dict[str, _Deferring] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if name in HIDDEN:
            raise ModuleNotFoundError(f"the command line does not load {name}", name=name)
        package = self._deferred.get(name.rpartition(".")[0])
        is_early = package is not None and not package.has_begun
        spec = PathFinder.find_spec(name, path) if name in DEFERRED or is_early else None
        if spec is None or spec.loader is None:
            return None
        if name in DEFERRED:
            spec.loader = self._deferred[name] = _Deferring(spec.loader, package)
        elif package:
            spec.loader = _AfterItsPackage(package)
        return spec


class _Deferring(Loader):
    """Leaves a module empty until something in it is used."""

    def __init__(self, loader: Loader, package: "_Deferring | None") -> None:
        self._loader, self._package, self._lock = loader, package, RLock()
        self.has_begun = False

    def exec_module(self, module: ModuleType) -> None:
        self._module = module
        vars(module)["__getattr__"] = self._missing

    def load(self) -> None:
        if self._package:
            self._package.load()
        with self._lock:
            if not self.has_begun:
                self.has_begun = True
                self._loader.exec_module(self._module)

    def real(self, name: str) -> Any:
        self.load()
        if name not in vars(self._module):
            raise AttributeError(f"module '{self._module.__name__}' has no attribute '{name}'")
        return vars(self._module)[name]

    def _missing(self, name: str) -> Any:
        if name == "__path__":  # `from … import` asks whether the module is a package
            raise AttributeError(name)
        if name in DEFERRED[self._module.__name__] and not self.has_begun:
            return _StandIn(self, name)
        return self.real(name)


class _AfterItsPackage(Loader):
    """For a module in a deferred package. It may count on the package being loaded first."""

    def __init__(self, package: _Deferring) -> None:
        self._package = package

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        self._package.load()
        return import_module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """It has been run by now."""


class _StandIn:
    """Behaves as a function or an object of a deferred module."""

    def __init__(self, owner: _Deferring, name: str) -> None:
        self._owner, self._name = owner, name

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._owner.real(self._name)(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._owner.real(self._name), name)
