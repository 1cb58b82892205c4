"""The XML of cells that hold numbers, by compiled code: Python takes ten times as long.

A number is written with up to 15 significant digits if those give it back exactly, and otherwise
with 17, which always do. Importing this loads numba, so only large workbooks do.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reportgen.geometry.compiling import compiled
from reportgen.results import Floats

Bytes = NDArray[np.uint8]

POWERS = np.array([float(10**power) for power in range(23)])  # all that a float holds exactly
WHOLE_POWERS, TEN = 10 ** np.arange(19), np.uint64(10)
SMALLEST, LARGEST = 2e-6, 9e14  # the numbers that those powers can scale to 15 and 17 digits
CELL_BYTES = 80  # at most
END = np.frombuffer(b"</v></c>", np.uint8)
MINUS, POINT, ZERO, NEW_LINE = np.frombuffer(b"-.0\n", np.uint8)


def number_rows(
    values: Floats, columns: Sequence[str], styles: Sequence[str], first_row: int
) -> list[str] | None:
    """Each row's cells, with none for NaN. None if a number is too small or too large for this."""
    sizes = np.abs(values)
    if ((sizes > LARGEST) | ((sizes > 0) & (sizes < SMALLEST))).any():
        return None
    starts = _as_bytes([f'<c r="{column}' for column in columns])
    middles = _as_bytes([f'" s="{style}"><v>' for style in styles])
    out = np.empty(values.size * CELL_BYTES, np.uint8)
    length = _write_rows(values, starts, middles, first_row, out)
    return out[: length - 1].tobytes().decode().split("\n")


def _as_bytes(texts: list[str]) -> Bytes:
    """A row for each text, filled up with zeros."""
    return np.array(texts, "S").view(np.uint8).reshape(len(texts), -1)


@compiled
def _write_rows(values: Floats, starts: Bytes, middles: Bytes, first_row: int, out: Bytes) -> int:
    """Here and below, `at` is the next free place in `out`, and is what the function returns."""
    at = 0
    for row in range(len(values)):
        for column in range(values.shape[1]):
            value = values[row, column]
            if np.isnan(value):
                continue
            at = _write_text(starts[column], out, at)
            at = _write_digits(first_row + row, 0, out, at)
            at = _write_text(middles[column], out, at)
            if value < 0:
                out[at] = MINUS
                at += 1
            digits, decimals = _as_decimal(abs(value))
            at = _write_digits(digits, decimals, out, at)
            at = _write_text(END, out, at)
        out[at] = NEW_LINE
        at += 1
    return at


@compiled
def _write_text(text: Bytes, out: Bytes, at: int) -> int:
    for byte in text:
        if byte:
            out[at] = byte
            at += 1
    return at


@compiled
def _write_digits(digits: int, decimals: int, out: Bytes, at: int) -> int:
    count = decimals + 1
    while count < len(WHOLE_POWERS) and digits >= WHOLE_POWERS[count]:
        count += 1
    rest = np.uint64(digits)  # which divides sooner than a number with a sign
    end = place = at + count + (decimals > 0)
    for written in range(count):  # from the last digit back
        if written == decimals and decimals:
            place -= 1
            out[place] = POINT
        place -= 1
        out[place] = ZERO + rest % TEN
        rest //= TEN
    return end


@compiled
def _as_decimal(value: float) -> tuple[int, int]:
    """The digits as a whole number, and how many of them follow the point."""
    if value == int(value):
        return int(value), 0
    decimals = 2
    while value * POWERS[decimals] < 1e16:
        decimals += 1
    short = round(value * POWERS[decimals - 2])
    if short / POWERS[decimals - 2] != value:
        return _rounded_product(value, POWERS[decimals]), decimals
    decimals -= 2
    while short % 10_000 == 0:
        short, decimals = short // 10_000, decimals - 4
    while short % 10 == 0:
        short, decimals = short // 10, decimals - 1
    return short, decimals


@compiled
def _rounded_product(a: float, b: float) -> int:
    """For a product above 2^53. Dekker's (1971) method recovers the digits that a float drops."""
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    dropped = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    return int(product) + round(dropped)


@compiled
def _halves(value: float) -> tuple[float, float]:
    """Two floats of 26 bits each that add up to the value, so that their products are exact."""
    scaled = value * (2**27 + 1)
    high = scaled - (scaled - value)
    return high, value - high
