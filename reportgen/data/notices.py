"""What was skipped, dropped or filled: in words for the terminal, as findings for the report."""

import codecs
from collections.abc import Iterator

import numpy as np

from reportgen.data.display import shown
from reportgen.data.grid import Grid, letters
from reportgen.data.ids import LABEL_NAME, count_the_rows
from reportgen.data.layout import Layout
from reportgen.data.problems import counted, few, quoted
from reportgen.data.samples import Samples
from reportgen.progress import log
from reportgen.results import Finding, Ints
from reportgen.settings import Reading

Notice = tuple[str, Finding | None]

ENCODING_NAMES = {"gb18030": "GBK (gb18030)", "cp950": "Big5 (cp950)", "cp1252": "Windows-1252"}
SERIAL_ROWS = 10  # fewer rows count up by chance


def announce(samples: Samples, settings: Reading) -> tuple[Finding, ...]:
    grid = samples.layout.grid
    doubts = doubts_about_file(grid, samples.layout, settings)
    if grid.source.encoding and not doubts:
        log.info("Read '%s' as %s.", grid.source.name, grid.source.encoding.upper())
    notices = [
        *((text, None) for text in doubts),
        *_skipped(samples.layout),
        *_columns(samples),
        *((text, None) for text in _doubts_about_table(samples, settings)),
        *_rows(samples, settings),
    ]
    for text, _ in notices:
        if text:
            log.warning("%s", text)
    return tuple(finding for _, finding in notices if finding)


def doubts_about_file(grid: Grid, layout: Layout | None, settings: Reading) -> list[str]:
    """The choices made for the user that may be wrong. A refusal ends with them too."""
    source, doubts = grid.source, []
    if grid.other_sheets and settings.sheet is None:
        doubts.append(
            f"Read the first sheet with data, {quoted(source.sheet or '')}. To read another, "
            f"pass --sheet: {few(grid.other_sheets, quoted, 30)}."
        )
    encoding = source.encoding
    if encoding and not settings.encoding and not codecs.lookup(encoding).name.startswith("utf"):
        texts = [*layout.names, *layout.cells[layout.columns[0]][:10_000]] if layout else []
        telling = [text for text in texts if not text.isascii()] or [text for text in texts if text]
        start = f": the first names are {', '.join(map(quoted, telling[:5]))}" if telling else ""
        doubts.append(
            f"Read as {ENCODING_NAMES.get(encoding, encoding)}{start}. If that looks wrong, "
            "pass --encoding with gbk, big5, cp1252 or utf-8."
        )
    if grid.has_hidden_cells:
        doubts.append("The sheet has hidden or filtered rows or columns. They are read too.")
    return doubts


def _skipped(layout: Layout) -> Iterator[Notice]:
    def lines(rows: Ints, where: str) -> str:
        def start(row: int) -> str:
            cell = next(cell for cell in layout.grid.row(row) if cell != "")
            return f"row {row + 1} {quoted(shown(cell))}"

        listed = few(rows.tolist(), start, 3)
        return f"Skipped {counted(len(rows), 'line')} {where} the table: {listed}."

    if len(layout.above):
        yield lines(layout.above, "above"), None
    if len(layout.below):
        yield lines(layout.below, "below"), None
    if len(layout.above) or len(layout.below):
        yield "", Finding("skipped_lines", {"above": len(layout.above), "below": len(layout.below)})
    if len(layout.header) > 1:
        names = few([name for name in layout.names if name], quoted)
        rows = f"{layout.header.start + 1} to {layout.header.stop}"
        yield f"Joined rows {rows} into the names {names}. To use one row, pass --header-row.", None
    if count := int(layout.rows[-1] - layout.rows[0]) + 1 - len(layout.rows):
        yield f"Skipped {counted(count, 'empty row')}.", Finding("empty_rows", {"count": count})
    inside = range(layout.columns[0], layout.columns[-1] + 1)
    if empty := sorted(set(inside) - set(layout.filled_columns)):
        names = few(empty, lambda c: quoted(layout.names[c]) if layout.names[c] else letters(c))
        text = f"Skipped {counted(len(empty), 'empty column')}: {names}."
        yield text, Finding("empty_columns", {"count": len(empty)})


def _columns(samples: Samples) -> Iterator[Notice]:
    layout, roles = samples.layout, samples.roles
    if roles.id is None:
        yield "", Finding("row_numbers")
    used = {roles.id, roles.group, *roles.features}
    if unused := tuple(layout.name(c) for c in layout.filled_columns if c not in used):
        yield (
            f"Columns not used: {few(unused, quoted)}.",
            Finding("unused_columns", {"names": unused}),
        )
    if percent := tuple(layout.name(c) for c in roles.features if samples.numbers[c].percent):
        text = f"Read percentages as fractions (12% is 0.12) in {few(percent, quoted)}."
        yield text, Finding("percent_columns", {"names": percent})
    if samples.decimal == ",":
        yield "Read the comma as the decimal mark (1,5 is 1.5).", None
    if bracketed := [
        layout.name(c) for c in roles.features if "(" in samples.numbers[c].respelling
    ]:
        yield f"Read numbers in brackets as negative in {few(bracketed, quoted)}.", None


def _doubts_about_table(samples: Samples, settings: Reading) -> Iterator[str]:
    """What cannot be told from the cells alone."""
    layout, roles = samples.layout, samples.roles
    if roles.id is not None and settings.id_column is None:
        is_plain = LABEL_NAME.fullmatch(layout.names[roles.id]) or count_the_rows(samples)
        if not is_plain and all(text.isdigit() for text in samples.ids):
            text = "is taken as the IDs. If it is a feature, pass --id-column none."
            yield f"{layout.describe(roles.id)} {text}"
    if len(roles.features) > len(samples.ids) and not settings.feature:
        yield "There are more features than rows. If the samples are in columns, transpose them."
    for column, numbers in samples.numbers.items():
        values = numbers.values[samples.is_sample]
        counts = len(values) >= SERIAL_ROWS and values[0] in (0, 1) and (np.diff(values) == 1).all()
        is_code = LABEL_NAME.fullmatch(layout.names[column]) and not np.any(values % 1 > 0)
        if (counts or is_code) and not settings.feature:
            text = "looks like a serial number or code, yet is a feature. If so, pass --exclude."
            yield f"{layout.describe(column)} {text}"


def _rows(samples: Samples, settings: Reading) -> Iterator[Notice]:
    if totals := tuple(samples.totals.values()):
        verb = "kept" if settings.totals == "keep" else "dropped"
        text = f"{verb.title()} {counted(len(totals), 'total row')}: {few(totals, quoted)}."
        yield text, Finding(f"{verb}_totals", {"count": len(totals), "ids": totals})
    ids = tuple(samples.ids[index] for index in np.flatnonzero(samples.is_missing.any(axis=1)))
    if not ids:
        return
    rows = counted(len(ids), "row")
    if settings.missing == "drop":
        text = f"Dropped {rows} with missing values: {few(ids, quoted)}."
        yield text, Finding("dropped_missing", {"count": len(ids), "ids": ids})
        return
    places = np.flatnonzero(samples.is_missing.any(axis=0))
    names = tuple(samples.layout.name(samples.roles.features[place]) for place in places)
    cells = int(samples.is_missing.sum())
    filler = "zero" if settings.missing == "zero" else f"the column's {settings.missing}"
    yield (
        f"Filled {counted(cells, 'missing value')} in {rows} with {filler}: {few(names, quoted)}.",
        Finding(
            "filled",
            {"strategy": settings.missing, "cells": cells, "rows": len(ids), "features": names},
        ),
    )
    if bare := [samples.ids[index] for index in np.flatnonzero(samples.is_missing.all(axis=1))]:
        yield f"Every value was filled in for {few(bare, quoted)}. Consider --missing drop.", None
