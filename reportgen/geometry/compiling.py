"""Turns plain loops into machine code. Importing this loads numba, so only large inputs do."""

import sys
from collections.abc import Callable
from typing import Any

if sys.platform == "win32":
    # numba needs MSVCP140.dll, which neither it nor Windows brings. scikit-learn loads its own.
    import sklearn  # noqa: F401

from numba import njit


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """The function as machine code, which runs without the GIL and is kept for later runs."""
    try:
        return njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:  # no folder that numba may write to
        return njit(nogil=True, **options)(function)


def vectorised(function: Callable[..., Any]) -> Any:
    """As `compiled`, but free to reorder sums, which vector instructions need."""
    return compiled(function, fastmath={"reassoc", "contract", "nsz", "nnan"})
