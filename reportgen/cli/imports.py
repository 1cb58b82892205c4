"""Spares the command line the libraries that scikit-learn and SciPy import, and a run never uses.

Importing scikit-learn takes a third of a small run, and these are over half of that.
"""

import sys
from collections.abc import Sequence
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
    "scipy.spatial.transform": (),
    "scipy.stats": ("chi2", "gmean", "rankdata", "spearmanr"),
}


def import_sparingly() -> None:
    """Applies to every later import, so only a process of our own may call it."""
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if name in HIDDEN:
            raise ModuleNotFoundError(f"the command line does not load {name}", name=name)
        spec = PathFinder.find_spec(name, path) if name in DEFERRED else None
        if spec and spec.loader:
            spec.loader = _Deferring(spec.loader)
        return spec


class _Deferring(Loader):
    """Leaves a module empty until something in it is used."""

    def __init__(self, loader: Loader) -> None:
        self._loader, self._lock, self._has_begun = loader, RLock(), False

    def exec_module(self, module: ModuleType) -> None:
        self._module = module
        vars(module)["__getattr__"] = self._missing

    def _missing(self, name: str) -> Any:
        if name in DEFERRED[self._module.__name__] and not self._has_begun:
            return _StandIn(self, name)
        return self.real(name)

    def real(self, name: str) -> Any:
        with self._lock:
            if not self._has_begun:
                self._has_begun = True
                self._loader.exec_module(self._module)
        if name not in vars(self._module):
            raise AttributeError(f"module '{self._module.__name__}' has no attribute '{name}'")
        return vars(self._module)[name]


class _StandIn:
    """Behaves as a function or an object of a deferred module."""

    def __init__(self, owner: _Deferring, name: str) -> None:
        self._owner, self._name = owner, name

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._owner.real(self._name)(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._owner.real(self._name), name)
