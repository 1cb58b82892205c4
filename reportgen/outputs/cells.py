"""The cells of an .xlsx sheet, as XML. Nothing here can write a formula or a link."""

import math
import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from html import escape
from itertools import groupby
from typing import Any

import msgspec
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

    def __init__(self) -> None:
        self._shared: dict[str, int] = {}

    def shared_texts(self) -> str:
        """The entries of the shared table, once all rows are written."""
        return "".join(f"<si>{_text_element(text)}</si>" for text in self._shared)

    def rows(self, columns: Sequence[Any], formats: Sequence[str], first_row: int) -> str:
        """A run of rows, given as columns. `formats` are keys of STYLES."""
        rows = list(map(str, range(first_row, first_row + len(columns[0]))))
        names, styles = list(map(letters, range(len(columns)))), [STYLES[each] for each in formats]
        cells = []
        for are_numbers, group in groupby(range(len(columns)), lambda at: _is_finite(columns[at])):
            places = list(group)
            if are_numbers:  # most of any workbook
                run = slice(places[0], places[-1] + 1)
                cells.append(_numbers(columns[run], names[run], rows, styles[run]))
            else:
                cells += [self._column(columns[at], names[at], rows, styles[at]) for at in places]
        starts, ends = [f'<row r="{row}">' for row in rows], ["</row>"] * len(rows)
        return "".join(map("".join, zip(starts, *cells, ends, strict=True)))

    def _column(self, values: Any, column: str, rows: Sequence[str], style: str) -> list[str]:
        if is_numeric(values):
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


def _is_finite(values: Any) -> bool:
    return is_numeric(values) and bool(np.isfinite(values).all())


def _numbers(
    columns: Sequence[Any], names: Sequence[str], rows: Sequence[str], styles: Sequence[str]
) -> list[str]:
    """Each row's cells. A JSON encoder writes the digits ten times as fast as Python does."""
    lists = [(each.astype(int) if each.dtype == bool else each).tolist() for each in columns]
    lines = msgspec.json.encode(list(zip(*lists, strict=True)))[2:-2].decode().split("],[")
    # The markup takes the place of the commas, and the row's number that of #.
    first, *others = (f'<c r="{n}#" s="{s}"><v>' for n, s in zip(names, styles, strict=True))
    between = tuple(f"</v></c>{start}" for start in others)
    return [
        f"{first}{line.replace(',', '%s') % between}</v></c>".replace("#", row)
        for line, row in zip(lines, rows, strict=True)
    ]


def _text_element(text: str) -> str:
    if text.isalnum() or (_is_plain(text) and "_x" not in text):
        return f"<t>{text}</t>"
    coded = _CODED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return f'<t xml:space="preserve">{escape(coded, quote=False)}</t>'
