"""Writes tables as the sheets of an .xlsx file."""

import errno
import io
import math
import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time
from itertools import accumulate, chain, repeat
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from rustpy_xlsxwriter import Format, write_worksheets

from reportgen.clock import fixed_time
from reportgen.messages import Message
from reportgen.progress import log, ticker
from reportgen.results import Column, Table

NUMBER_FORMATS = {"integer": "0", "index": "0.000", "percent": "0.0%"}
MAX_DECIMALS = 4
MIN_WIDTH, MAX_WIDTH = 9, 70
MAX_CELL_LENGTH = 32_767
FIRST_DATE = date(1900, 3, 1)  # spreadsheets disagree about the days before it, or have none
IN_MEMORY_CELLS = 100_000
SPOOLED_CELL_BYTES = 60
BLOCK_ROWS = 10_000
SAMPLE_ROWS = 200


class _Header(str):
    """The writer takes rows as dicts, where equal names would otherwise be one column."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


def write_workbook(path: Path, tables: Sequence[Table]) -> None:
    in_memory = {table.name: _stays_in_memory(table) for table in tables}
    _check_spool_space(sum(_size(table) for table in tables if not in_memory[table.name]))
    heading = Format().set_bold().set_align("center").set_border_bottom("thin")
    package, tick = io.BytesIO(), _progress(tables)
    try:
        write_worksheets(
            [(table.name, _records(table, tick)) for table in tables],
            package,
            freeze_panes={"general": {"row": 1, "col": 0}},
            header_format={"general": heading},
            datetime_format=_date_format(tables),
            column_formats={table.name: _formats(table) for table in tables},
            column_widths={table.name: [_width(c) for c in table.columns] for table in tables},
            dedupe_strings=in_memory,
        )
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # which has no importable name
            raise
        raise OSError(errno.EIO, f"Cannot write the workbook's temporary file ({error})") from None
    if moment := fixed_time():
        _save_as_created(moment, package, path)
    else:
        path.write_bytes(package.getbuffer())


def _progress(tables: Sequence[Table]) -> Callable[[Table, float], None]:
    """Takes a sheet and the share of it that is written."""
    tick, sizes = ticker(Message("stage.workbook")), [_size(table) for table in tables]
    before = dict(zip((table.name for table in tables), accumulate(sizes, initial=0), strict=False))
    return lambda table, share: tick((before[table.name] + share * _size(table)) / sum(sizes))


def _size(table: Table) -> int:
    return sum(len(column.values) for column in table.columns)


def _stays_in_memory(table: Table) -> bool:
    """Otherwise the writer spools the rows to a temporary file.

    In memory it takes text between <r> and </r> for its own markup, which would lose that text.
    """
    texts = (
        chain([column.name], () if _is_numeric(column.values) else column.values)
        for column in table.columns
    )
    return _size(table) <= IN_MEMORY_CELLS and not any(
        isinstance(text, str) and text.startswith("<r>") for text in chain.from_iterable(texts)
    )


def _check_spool_space(cells: int) -> None:
    """The writer panics, and prints why, where its temporary file fills the disk."""
    if cells and shutil.disk_usage(tempfile.gettempdir()).free < cells * SPOOLED_CELL_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), tempfile.gettempdir())


def _is_numeric(values: Any) -> bool:
    return isinstance(values, np.ndarray) and values.dtype.kind in "biuf"


def _records(table: Table, tick: Callable[[Table, float], None]) -> Iterator[dict[str, Any]]:
    headers = [_Header(_cell(column.name)) for column in table.columns]
    columns = [_writable(column) for column in table.columns]
    length = len(columns[0])

    def block(start: int) -> Iterable[dict[str, Any]]:
        tick(table, start / length)
        cells = [_cells(values[start : start + BLOCK_ROWS]) for values in columns]
        return map(dict, map(zip, repeat(headers), zip(*cells, strict=True)))

    if not length:
        return iter([dict.fromkeys(headers)])  # the header row comes from the first record
    return chain.from_iterable(map(block, range(0, length, BLOCK_ROWS)))


def _writable(column: Column) -> Any:
    """The writer gives a date's format to its whole column, so dates among numbers are text."""
    if column.kind != "mixed" or _is_numeric(column.values):
        return column.values
    types = set(map(type, column.values))
    if any(issubclass(t, date) for t in types) and any(issubclass(t, Real) for t in types):
        return [_date_text(value) if isinstance(value, date) else value for value in column.values]
    return column.values


def _date_text(value: date) -> str:
    return str(value).removesuffix(" 00:00:00")


def _cells(values: Any) -> Sequence[Any]:
    if _is_numeric(values) and not np.isinf(values).any():
        return (values.astype(int) if values.dtype == bool else values).tolist()
    types = set(map(type, values))
    if types == {str} and max(map(len, values)) <= MAX_CELL_LENGTH:
        return values
    if types == {float} and math.isfinite(sum(values)):
        return values
    return [_cell(value) for value in values]


def _cell(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return str(value) if math.isinf(value) else value
    if isinstance(value, str) and len(value) > MAX_CELL_LENGTH:
        log.warning("A text of %d characters is cut short in the workbook.", len(value))
        return value[: MAX_CELL_LENGTH - 1] + "…"
    if isinstance(value, date) and value.toordinal() < FIRST_DATE.toordinal():
        return _date_text(value)
    # After a plain date, the writer would drop the time from the rest of the column.
    return datetime.combine(value, time.min) if type(value) is date else value


def _sample(column: Column) -> list[Any]:
    """Values from the whole length of a column, enough to choose its look."""
    values: Any = column.values
    chosen = list(values[:: max(1, len(values) // SAMPLE_ROWS)])
    if chosen and _is_numeric(values):  # a number too wide for its column shows as ####
        chosen += [np.fmin.reduce(values), np.fmax.reduce(values)]
    return [value for value in chosen if value is not None and value == value]


def _number_format(column: Column) -> str | None:
    """Numbers line up on the fewest decimals that show them; tiny and huge ones need General."""
    if column.kind != "number":
        return NUMBER_FORMATS.get(column.kind)
    numbers = np.array([v for v in _sample(column) if not isinstance(v, str)], dtype=float)
    sizes = np.abs(numbers[numbers != 0])
    if not sizes.size or np.median(sizes) < 0.01 or sizes.max() >= 1e15:
        return None
    if np.array_equal(numbers, numbers.round()):
        return None  # General, so that a fraction outside the sample still shows
    exact = (n for n in range(1, MAX_DECIMALS) if np.array_equal(numbers, numbers.round(n)))
    return "0." + "0" * next(exact, MAX_DECIMALS)


def _formats(table: Table) -> list[Any]:
    return [_format(column) for column in table.columns]


def _format(column: Column) -> Format | None:
    if column.kind == "text":  # indented, to stand clear of the numbers on its left
        return Format().set_num_format("@").set_indent(1)
    code = _number_format(column)
    return Format().set_num_format(code) if code else None


def _date_format(tables: Sequence[Table]) -> str:
    timed = any(
        isinstance(value, datetime) and value.time() != time.min
        for table in tables
        for column in table.columns
        if column.kind == "mixed"
        for value in _sample(column)
    )
    return "yyyy-mm-dd hh:mm:ss" if timed else "yyyy-mm-dd"


def _width(column: Column) -> float:
    widest = max(map(_shown_width, [column.name, *_sample(column)]))
    return min(max(widest + 3, MIN_WIDTH), MAX_WIDTH)


def _shown_width(value: Any) -> int:
    if isinstance(value, float):
        return min(len(f"{value:.{MAX_DECIMALS}f}"), 21)
    if isinstance(value, date):
        return len("yyyy-mm-dd hh:mm:ss")
    text = str(value)[:MAX_WIDTH]
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _save_as_created(moment: datetime, package: io.BytesIO, path: Path) -> None:
    """The writer has no setting for the time, so the package is copied with that part changed."""
    stamp = moment.strftime("%Y-%m-%dT%H:%M:%SZ").encode()
    with zipfile.ZipFile(package) as source, zipfile.ZipFile(path, "w") as target:
        for entry in source.infolist():
            twin = zipfile.ZipInfo(entry.filename)
            twin.compress_type, twin.file_size = entry.compress_type, entry.file_size
            with source.open(entry) as old, target.open(twin, "w") as new:
                if entry.filename == "docProps/core.xml":
                    new.write(re.sub(rb"\d{4}-[\d-]+T[\d:]+Z", stamp, old.read()))
                else:
                    shutil.copyfileobj(old, new)
