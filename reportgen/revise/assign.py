"""`reportgen assign`: gives new samples the clusters of a stored result."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from reportgen.config import Settings, with_options
from reportgen.data import read_new_samples
from reportgen.data.problems import counted
from reportgen.errors import Refusal
from reportgen.outputs.workbook import write_workbook
from reportgen.prepare import prepare
from reportgen.results import NOISE, Column, Dataset, Floats, Ints, Table
from reportgen.revise.diff import data_changes, shared_rows
from reportgen.revise.saving import check_output, replacing
from reportgen.revise.stored import StoredResult, open_result
from reportgen.revise.summary import printable, some
from reportgen.settings import Reading


def assign(result: Path, data: Path, output: Path, reading: Mapping[str, Any]) -> list[str]:
    """Writes `output`, and returns a summary. `reading` holds the input options typed."""
    stored = open_result(result)
    check_output(output, ".xlsx", [data, *stored.own_files()])
    settings = _reading_settings(stored.settings, reading).reading
    names = stored.current_settings().writing.cluster_names

    original, method = stored.dataset(), stored.settings.method
    new = read_new_samples(
        data,
        settings,
        stored.settings.writing.lang,
        original.feature_names,
        _fill(original, settings),
    )
    space = prepare(original.values, original.feature_names, stored.settings.preparing)
    clustering = method.fit(space, stored.settings.examining.seed)
    _check_unchanged(stored, original, clustering.labels)
    assignment = method.assign(space, clustering, space.place(new.values))

    columns = [Column("label", "integer", assignment.labels), *assignment.columns]
    if names:
        columns.append(Column("name", "text", list(map(names.get, assignment.labels.tolist()))))
    taken = new.id_name in [column.name for column in columns]
    ids = Column(new.id_name if new.id_name and not taken else "ID", "text", new.ids)
    with replacing(output) as draft:
        write_workbook(draft, [Table("Labels", (ids, *columns))])
    return [*_summary(assignment.labels, names), *map(str, assignment.remarks)]


def _reading_settings(recorded: Settings, reading: Mapping[str, Any]) -> Settings:
    """Where the first file had its table, and in which encoding, says nothing of the new one."""
    typed = {key: value for key, value in reading.items() if value is not None}
    afresh = replace(recorded.reading, sheet=None, header_row=None, encoding=None)
    return with_options(replace(recorded, reading=afresh), typed)


def _fill(original: Dataset, settings: Reading) -> Floats | None:
    """Blanks take the original's mean or median, so that no new row depends on another."""
    if settings.missing == "mean":
        return original.values.mean(axis=0)
    return np.median(original.values, axis=0) if settings.missing == "median" else None


def _check_unchanged(stored: StoredResult, dataset: Dataset, labels: Ints) -> None:
    ids, recorded = stored.workbook().labels()
    old_rows, new_rows = shared_rows(ids, dataset.ids)
    same = len(ids) == len(labels) == len(old_rows)
    same = same and np.array_equal(recorded[old_rows], labels[new_rows])
    if same and not stored.is_intact(stored.manifest["input"]):
        # Other values may give the same labels, yet another scaling.
        same = not data_changes(stored.snapshot(), dataset).changed
    if not same:
        raise Refusal(
            f"The data in {stored.folder} no longer gives its recorded result, so new samples "
            "would be assigned to other clusters than those reported. "
            "`reportgen verify` says what differs."
        )


def _summary(labels: Ints, names: Mapping[int, str]) -> list[str]:
    found, counts = np.unique(labels[labels != NOISE], return_counts=True)
    shares = [
        f"{count:,} to cluster {label}" + (f" ({names[label]})" if label in names else "")
        for label, count in zip(found.tolist(), counts.tolist(), strict=True)
    ]
    assigned = int(counts.sum())
    lines = [f"Assigned {assigned:,} of {counted(len(labels), 'new sample')}"]
    lines[0] += f": {some(shares)}." if shares else "."
    return [printable(line) for line in lines]
