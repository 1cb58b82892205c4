"""The cells of an .xlsx sheet, as XML. Nothing here can write a formula or a link."""

import math
import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from html import escape
from itertools import groupby
from typing import Any

import numpy as np

from reportgen.data.grid import letters

DAY, MOMENT = "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"
NUMBER_FORMATS = ("0", "0.0", "0.00", "0.000", "0.0000", "0.0%", DAY, MOMENT)
# A cell's style is a place in the list of templates/workbook/styles.xml.
STYLES = {
    name: str(place) for place, name in enumerate(["General", "heading", "@", *NUMBER_FORMATS])
}

DAY_ZERO = datetime(1899, 12, 30)
FIRST_DATE = datetime(1900, 3, 1)  # spreadsheets disagree about the days before it, or have none
SHARED_TEXTS = 50_000
COMPILED_CELLS = 1_000_000  # above this, loading numba for the numbers pays
# What XML can't hold is written _x000B_, so text that looks like that has its underscore coded.
_CODED = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_is_plain = re.compile(r"[^\s\x00-\x1f\ud800-\udfff\ufffe\uffff&<>]+").fullmatch


def is_numeric(values: Any) -> bool:
    """Whether the values are an array of numbers, which need no look at each one."""
    return isinstance(values, np.ndarray) and values.dtype.kind in "biuf"


class CellWriter:
    """Turns the rows of one workbook into XML.

    Its first texts go into the workbook's shared table, as Excel has them. Later ones stand in
    their cells, so that a million IDs are not held in memory.
    """

    def __init__(self, cells: int) -> None:
        """`cells` is how many the workbook will have."""
        self._is_large = cells > COMPILED_CELLS
        self._shared: dict[str, int] = {}

    def shared_texts(self) -> str:
        """The entries of the shared table, once all rows are written."""
        return "".join(f"<si>{_text_element(text)}</si>" for text in self._shared)

    def rows(self, columns: Sequence[Any], formats: Sequence[str], first_row: int) -> str:
        """A run of rows, given as columns. `formats` are keys of STYLES."""
        rows = list(map(str, range(first_row, first_row + len(columns[0]))))
        names, styles = list(map(letters, range(len(columns)))), [STYLES[each] for each in formats]
        cells = []
        for are_numbers, group in groupby(range(len(columns)), lambda at: is_numeric(columns[at])):
            places = list(group)
            run, together = slice(places[0], places[-1] + 1), None
            if are_numbers and self._is_large:
                from reportgen.outputs.number_cells import number_rows

                values = np.array(columns[run], float).T.copy()
                together = number_rows(values, names[run], styles[run], first_row)
            if together:
                cells.append(together)
            else:
                cells += [self._column(columns[at], names[at], rows, styles[at]) for at in places]
        starts, ends = [f'<row r="{row}">' for row in rows], ["</row>"] * len(rows)
        return "".join(map("".join, zip(starts, *cells, ends, strict=True)))

    def _column(self, values: Any, column: str, rows: Sequence[str], style: str) -> list[str]:
        if is_numeric(values):
            if values.dtype == bool:
                values = values.astype(int)
            if np.isfinite(values).all():  # most of any workbook, so it has a loop of its own
                pairs = zip(rows, values.tolist(), strict=True)
                return [f'<c r="{column}{row}" s="{style}"><v>{v!r}</v></c>' for row, v in pairs]
            values = values.tolist()
        return [self._cell(v, column + row, style) for row, v in zip(rows, values, strict=True)]

    def _cell(self, value: Any, place: str, style: str) -> str:
        if isinstance(value, str):
            return self._text(value, place, style)
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or value != value:
            return ""
        if isinstance(value, bool):
            return f'<c r="{place}" s="{style}" t="b"><v>{value:d}</v></c>'
        if isinstance(value, (int, float)) and math.isfinite(value):
            return f'<c r="{place}" s="{style}"><v>{value!r}</v></c>'
        if isinstance(value, date):
            return self._date(value, place, style)
        return self._text(str(value), place, style)

    def _text(self, text: str, place: str, style: str) -> str:
        if not text:
            return ""
        if text in self._shared or len(self._shared) < SHARED_TEXTS:
            number = self._shared.setdefault(text, len(self._shared))
            return f'<c r="{place}" s="{style}" t="s"><v>{number}</v></c>'
        return f'<c r="{place}" s="{style}" t="inlineStr"><is>{_text_element(text)}</is></c>'

    def _date(self, value: date, place: str, text_style: str) -> str:
        moment = datetime.combine(value, value.time() if isinstance(value, datetime) else time.min)
        if moment < FIRST_DATE:
            return self._text(str(moment).removesuffix(" 00:00:00"), place, text_style)
        style = STYLES[DAY if moment.time() == time.min else MOMENT]
        return self._cell((moment - DAY_ZERO) / timedelta(days=1), place, style)


def _text_element(text: str) -> str:
    if text.isalnum() or (_is_plain(text) and "_x" not in text):
        return f"<t>{text}</t>"
    coded = _CODED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return f'<t xml:space="preserve">{escape(coded, quote=False)}</t>'
