"""What changed between two results, as values without words."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import compress, repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np

from reportgen.config import Settings, stored_form
from reportgen.results import NOISE, Analysis, Dataset, Floats, Ints
from reportgen.revise.events import ClusterEvent, trace_clusters

# These say where a result is kept and what it is called; names are keyed by a cluster's number.
UNCOMPARED_SETTINGS = frozenset({"out", "analysis_id", "cluster_names"})
METRIC_TOLERANCE = 1e-9  # the order of a sum differs between machines
RESAVED_TOLERANCE = 1e-14  # a spreadsheet program may save only 15 digits


@dataclass(frozen=True)
class Snapshot:
    """As much of a result as a comparison needs."""

    settings: Mapping[str, Any]  # in stored form
    parameters: Mapping[str, Any]  # what stands for each setting that is `auto`
    metrics: Mapping[str, float | None]
    ids: Sequence[str]
    labels: Ints
    feature_names: tuple[str, ...]
    values: Floats  # samples × features, unscaled
    resaved: bool = False  # the values come from a workbook that was saved again
    estimated: frozenset[str] = frozenset()  # the metrics that are estimates


@dataclass(frozen=True)
class Change:
    """A setting or a metric in both results; None where one of them has no such value."""

    key: str
    old: Any
    new: Any

    @property
    def changed(self) -> bool:
        return not same_value(self.old, self.new)


class CellChange(NamedTuple):
    id: str
    feature: str
    old: float
    new: float


class Move(NamedTuple):
    """Each label is in its own result's numbering, so the two may be the same number."""

    id: str
    old: int
    new: int


Row = TypeVar("Row")


class _Rows(Sequence[Row]):
    """Rows made when asked for: a million may differ where only a few are shown."""

    def __init__(self, length: int, row: Callable[[int], Row]) -> None:
        self._positions, self._row = range(length), row

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._row(position) for position in self._positions[index]]
        return self._row(self._positions[index])


@dataclass(frozen=True)
class DataChanges:
    added_ids: tuple[str, ...]
    removed_ids: tuple[str, ...]
    added_features: tuple[str, ...]
    removed_features: tuple[str, ...]
    cells: Sequence[CellChange]  # among the samples and features of both results

    @property
    def changed(self) -> bool:
        return any(len(part) for part in vars(self).values())


@dataclass(frozen=True)
class Comparison:
    settings: tuple[Change, ...]  # those that changed; `layout.margins` names a nested one
    data: DataChanges
    metrics: tuple[Change, ...]  # all of them, changed or not
    n_shared: int  # samples in both results
    ari: float | None  # with the noise as one more class; needs two shared samples
    events: tuple[ClusterEvent, ...]  # by old label, then those that appeared
    heirs: Mapping[int, int]  # the new label of each old cluster that lives on
    moved: Sequence[Move]  # in the new result's order
    estimated: frozenset[str] = frozenset()  # the metrics that are estimates in either result

    def as_json(self) -> dict[str, Any]:
        return {
            "settings": [asdict(change) for change in self.settings],
            "data": {
                "added_ids": list(self.data.added_ids),
                "removed_ids": list(self.data.removed_ids),
                "added_features": list(self.data.added_features),
                "removed_features": list(self.data.removed_features),
                "cells": [cell._asdict() for cell in self.data.cells],
            },
            "metrics": [asdict(change) for change in self.metrics if change.changed],
            "estimated": sorted(self.estimated),
            "n_shared": self.n_shared,
            "ari": self.ari,
            "clusters": [asdict(event) for event in self.events],
            "moved": [move._asdict() for move in self.moved],
        }

    def lines(self, short: bool = False) -> list[str]:
        from reportgen.revise.summary import comparison_lines

        return comparison_lines(self, short)


def snapshot_of(analysis: Analysis, settings: Settings) -> Snapshot:
    from reportgen.analysis import metrics

    scores = metrics(analysis)
    return Snapshot(
        settings=stored_form(settings),
        parameters=analysis.clustering.parameters,
        metrics={key: score.value for key, score in scores.items()},
        ids=analysis.dataset.ids,
        labels=analysis.clustering.labels,
        feature_names=analysis.dataset.feature_names,
        values=analysis.dataset.values,
        estimated=frozenset(key for key, score in scores.items() if score.sample_size),
    )


def compare(old: Snapshot, new: Snapshot) -> Comparison:
    from reportgen.geometry.agreement import adjusted_rand

    old_rows, new_rows = shared_rows(old.ids, new.ids)
    before, after = old.labels[old_rows], new.labels[new_rows]
    events, heirs, has_moved = trace_clusters(before, after, _sizes(old.labels), _sizes(new.labels))
    moved = np.flatnonzero(has_moved)

    def move(position: int) -> Move:
        row = moved[position]
        return Move(new.ids[new_rows[row]], int(before[row]), int(after[row]))

    return Comparison(
        settings=tuple(c for c in _pairs(_resolved(old), _resolved(new)) if c.old != c.new),
        data=data_changes(old, new, (old_rows, new_rows)),
        metrics=_pairs(old.metrics, new.metrics),
        n_shared=len(before),
        ari=float(adjusted_rand(before, after)) if len(before) > 1 else None,
        events=events,
        heirs=heirs,
        moved=_Rows(len(moved), move),
        estimated=old.estimated | new.estimated,
    )


def shared_rows(old: Sequence[str], new: Sequence[str]) -> tuple[Ints, Ints]:
    """The positions in each of the names that both hold, in the order of `new`."""
    if list(old) == list(new):
        return np.arange(len(old)), np.arange(len(new))
    position = dict(zip(old, range(len(old)), strict=True))
    found = np.fromiter(map(position.get, new, repeat(-1)), dtype=np.int64, count=len(new))
    return found[found >= 0], np.flatnonzero(found >= 0)


def same_value(a: Any, b: Any) -> bool:
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, rel_tol=METRIC_TOLERANCE, abs_tol=1e-12)
    return bool(a == b)


def _sizes(labels: Ints) -> Ints:
    return np.bincount(labels[labels != NOISE])


def _pairs(old: Mapping[str, Any], new: Mapping[str, Any]) -> tuple[Change, ...]:
    return tuple(Change(key, old.get(key), new.get(key)) for key in {**new, **old})


def _resolved(snapshot: Snapshot) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in snapshot.settings.items():
        if key in UNCOMPARED_SETTINGS:
            continue
        if isinstance(value, Mapping):
            flat.update({f"{key}.{inner}": item for inner, item in value.items()})
        elif value == "auto" and key != "engine":
            flat[key] = snapshot.parameters.get(key, value)
        else:
            flat[key] = value
    return {key: list(value) if isinstance(value, tuple) else value for key, value in flat.items()}


def data_changes(
    old: Snapshot, new: Snapshot | Dataset, rows: tuple[Ints, Ints] | None = None
) -> DataChanges:
    """`rows` saves matching the IDs again, where the caller has done it."""
    old_rows, new_rows = rows or shared_rows(old.ids, new.ids)
    old_columns, new_columns = shared_rows(old.feature_names, new.feature_names)
    before = old.values[np.ix_(old_rows, old_columns)]
    after = new.values[np.ix_(new_rows, new_columns)]
    resaved = old.resaved or (isinstance(new, Snapshot) and new.resaved)
    tolerance = RESAVED_TOLERANCE if resaved else 0
    with np.errstate(over="ignore"):
        differing = np.argwhere(~np.isclose(before, after, rtol=tolerance, atol=0))

    def cell(position: int) -> CellChange:
        row, column = differing[position]
        names = new.ids[new_rows[row]], new.feature_names[new_columns[column]]
        return CellChange(*names, float(before[row, column]), float(after[row, column]))

    return DataChanges(
        added_ids=_others(new.ids, new_rows),
        removed_ids=_others(old.ids, old_rows),
        added_features=_others(new.feature_names, new_columns),
        removed_features=_others(old.feature_names, old_columns),
        cells=_Rows(len(differing), cell),
    )


def _others(names: Sequence[str], shared: Ints) -> tuple[str, ...]:
    alone = np.ones(len(names), dtype=bool)
    alone[shared] = False
    return tuple(compress(names, alone.tolist()))
