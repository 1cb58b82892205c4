"""Turns the cells of a table into samples, noting every problem on the way."""

import statistics
from dataclasses import dataclass, field

import numpy as np

from reportgen.data.layout import Layout
from reportgen.data.numbers import Numbers, infer_decimal, read_numbers
from reportgen.data.roles import Roles
from reportgen.data.totals import computed_totals, named_totals
from reportgen.results import Flags, Floats
from reportgen.settings import Reading


@dataclass(frozen=True)
class Samples:
    """Every row of the table, with flags for those that are not to be clustered."""

    layout: Layout
    roles: Roles
    ids: list[str]
    decimal: str
    doubtful_number: str | None  # a cell that reads differently under the other decimal mark
    numbers: dict[int, Numbers]  # by column
    values: Floats  # NaN where there is no number
    totals: dict[int, str]  # what each total row is called
    is_sample: Flags  # all but the totals, unless they are kept
    is_missing: Flags = field(repr=False)  # cell by cell, in the samples only
    is_kept: Flags = field(repr=False)  # the samples, less any dropped for a missing value


def read_samples(layout: Layout, roles: Roles, settings: Reading) -> Samples:
    count = len(layout.rows)
    ids = list(map(str, range(1, count + 1))) if roles.id is None else layout.texts(roles.id)
    decimal, doubtful = settings.decimal, None
    if decimal is None:
        columns = [layout.cells[column] for column in roles.features]
        decimal, doubtful = infer_decimal(columns, layout.grid.source.delimiter)
    numbers = {column: read_numbers(layout.cells[column], decimal) for column in roles.features}
    values = np.empty((count, len(numbers)))
    is_missing = np.zeros(values.shape, dtype=bool)
    for place, column in enumerate(numbers.values()):
        values[:, place] = column.values
        is_missing[column.missing, place] = True

    totals = _totals(layout, roles, ids, values)
    is_sample = np.ones(count, dtype=bool)
    if settings.totals != "keep":
        is_sample[list(totals)] = False
    is_missing[~is_sample] = False
    is_kept = is_sample & ~is_missing.any(axis=1) if settings.missing == "drop" else is_sample
    return Samples(
        layout,
        roles,
        ids,
        decimal,
        doubtful,
        numbers,
        values,
        totals,
        is_sample,
        is_missing,
        is_kept,
    )


def _totals(layout: Layout, roles: Roles, ids: list[str], values: Floats) -> dict[int, str]:
    """The word may stand beside the IDs, as under 地区 in a table that starts with 序号."""
    totals: dict[int, str] = {}
    for column in dict.fromkeys([roles.id, *layout.filled_columns[:2]]):
        if column is None or column in roles.features or column == roles.group:
            continue
        labels = [cell if type(cell) is str else "" for cell in layout.cells[column]]
        named = named_totals(labels)
        # Many rows that say "Average" or "Total" beside their IDs are a category.
        if column == roles.id or len({labels[index] for index in named}) == len(named):
            totals |= {index: labels[index] for index in named}
    others = np.delete(np.arange(len(ids)), list(totals))
    rest = (values[others], [ids[index] for index in others]) if totals else (values, ids)
    for index in others[computed_totals(*rest)].tolist():
        totals[index] = ids[index] or f"#{layout.rows[index] + 1}"
    return dict(sorted(totals.items()))


def fill_value(present: Floats, strategy: str) -> float:
    """Written so that values near the limit of a float do not overflow."""
    if strategy == "zero":
        return 0.0
    if strategy == "mean":
        return float(statistics.mean(present.tolist()))
    return float(np.median(present / 2) * 2)
