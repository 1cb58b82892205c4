"""Turns plain loops into machine code. Importing this loads numba, so only large inputs do."""

import sys
from collections.abc import Callable
from typing import Any

if sys.platform == "win32":
    # numba needs MSVCP140.dll, which neither it nor Windows brings. scikit-learn loads its own.
    import sklearn  # noqa: F401

from numba import njit


def vectorised(function: Callable[..., Any]) -> Any:
    """The function as machine code, which runs without the GIL and is kept for later runs.

    It is free to reorder sums, which vector instructions need.
    """
    options: dict[str, Any] = {"nogil": True, "fastmath": {"reassoc", "contract", "nsz", "nnan"}}
    try:
        return njit(cache=True, **options)(function)
    except RuntimeError:  # no folder that numba may write to
        return njit(**options)(function)
