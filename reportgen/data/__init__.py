"""Turns a file into a checked `Dataset`.

| Step                                      | Gives        | In                            |
|-------------------------------------------|--------------|-------------------------------|
| Read the file's cells                     | `CellGrid`   | `files`                       |
| Find the table, and the rows of --where   | `FoundTable` | `table`, `header`, `where`    |
| Give each column its part                 | `Roles`      | `roles`                       |
| Read the IDs and the numbers              | `Samples`    | `samples`, `numbers`          |
| Check them, and refuse with every problem | `Refusal`    | `checks`, `refusal`           |
| Fill, average and tell what was done      | `Dataset`    | `dataset`, `notices`          |
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from reportgen.data.checks import check_table
from reportgen.data.dataset import build_dataset
from reportgen.data.files import read_cells
from reportgen.data.grid import CellGrid
from reportgen.data.refusal import refusal_of
from reportgen.data.roles import Request
from reportgen.results import Dataset, Floats
from reportgen.settings import Reading

if TYPE_CHECKING:
    from pandas import DataFrame


def read_dataset(
    data: "Path | DataFrame",
    reading: Reading,
    lang: str = "zh-CN",
    *,
    accepted: Collection[str] | None = None,
) -> Dataset:
    """The table to cluster. A `Refusal` lists all that is wrong with it.

    `lang`, the report's language, decides between encodings that suit the file alike. For the
    input stored in a result folder, `accepted` names the features that the result clustered: they
    keep those names, and neither they nor the table's shape are doubted again.
    """
    return _read(read_cells(data, reading, lang), Request(reading, accepted))


def read_new_samples(
    data: "Path | DataFrame",
    reading: Reading,
    lang: str,
    feature_names: Sequence[str],
    fill: Floats | None = None,
) -> Dataset:
    """Samples to place in an earlier result: its features, in its order, and no other column.

    `fill` holds the original data's mean or median of each feature, for `reading.missing`.
    """
    names = tuple(feature_names)
    reading = replace(reading, exclude=(), group=None, describe=())
    if reading.lon is None:
        reading = replace(reading, feature=names)
    dataset = _read(read_cells(data, reading, lang), Request(reading, new_samples=True), fill)
    return replace(dataset, feature_names=names)


def _read(grid: CellGrid, request: Request, fill: Floats | None = None) -> Dataset:
    samples, problems = check_table(grid, request)
    if problems or samples is None:
        raise refusal_of(grid, request, samples, problems)
    return build_dataset(samples, fill)
