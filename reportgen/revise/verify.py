"""`reportgen verify`: checks a folder's files, then its recorded result against a fresh fit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from reportgen.analysis import analyse, metrics
from reportgen.config import CONFIG_NAME
from reportgen.data.problems import counted
from reportgen.errors import Refusal
from reportgen.outputs.manifest import installed_versions
from reportgen.results import Analysis
from reportgen.revise.diff import Change, data_changes, same_value, shared_rows
from reportgen.revise.recorded import RecordedWorkbook
from reportgen.revise.stored import StoredResult, open_result
from reportgen.revise.summary import data_lines, printable, some, value_text

DOCUMENT_SUFFIXES = (".docx", ".html", ".pdf", ".qmd")
SCALED_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Verdict:
    n_files: int
    changed: Mapping[str, str]  # each changed file, and what it is
    missing: tuple[str, ...]
    data: tuple[str, ...]  # how the input differs from the recorded features
    results: tuple[str, ...]  # how a fresh fit differs from the recorded result
    unchecked: tuple[str, ...]  # why the result, or part of it, could not be compared
    versions: tuple[Change, ...]  # recorded and installed, where they differ

    @property
    def reproduced(self) -> bool:
        return not (self.data or self.results or self.unchecked)

    @property
    def ok(self) -> bool:
        return self.reproduced and not self.changed and not self.missing

    def lines(self) -> list[str]:
        intact = self.n_files - len(self.changed) - len(self.missing)
        lines = [f"Files: {intact} of {self.n_files} match their recorded hashes."]
        lines += [f"  {name}: {what}" for name, what in self.changed.items()]
        lines += [f"  {name}: missing" for name in self.missing]
        for heading, details in (
            ("The data differs from the workbook's Features sheet:", self.data),
            ("A fresh fit differs from the recorded result:", self.results),
            ("Could not be checked:", self.unchecked),
        ):
            lines += [heading, *(f"  {detail}" for detail in details)] if details else []
        if self.reproduced:
            lines.append("A fresh fit gives the recorded labels and metrics.")
        if self.versions:
            others = (f"{each.key} {each.old} (here {each.new})" for each in self.versions)
            lines.append(f"Note: the result was made with other versions: {', '.join(others)}.")
        return [printable(line) for line in (*lines, self._conclusion())]

    def _conclusion(self) -> str:
        if self.ok:
            return "Verified."
        if self.data:
            return "Not verified: the data and the recorded result do not belong together."
        if self.results:
            return "Not verified: the recorded result is not what its data and settings give."
        if self.unchecked:
            return "Not verified: the result could not be checked in full."
        return "Not verified: some files are not as written, though the analysis still holds."


def verify(path: Path) -> Verdict:
    stored = open_result(path)
    manifest = stored.manifest
    files = dict.fromkeys([*manifest["files"], manifest["input"], manifest["workbook"]])
    missing = tuple(name for name in files if not stored.file(name).is_file())
    changed = [name for name in files if name not in missing and not stored.is_intact(name)]

    data: list[str] = []
    results: list[str] = []
    unchecked: list[str] = []

    def attempt(check: Callable[[], object]) -> None:
        try:
            check()
        except Refusal as refusal:
            unchecked.extend(line for line in str(refusal).splitlines() if line not in unchecked)

    def recompute() -> None:
        dataset = stored.dataset()
        attempt(lambda: data.extend(data_lines(data_changes(stored.snapshot(), dataset), 5)))
        settings = stored.settings
        brief = replace(settings.examining, brief=True)
        analysis = analyse(dataset, settings.method, settings.preparing, brief)
        fresh = _fresh_metrics(analysis, stored)
        results.extend(_differences("manifest.json", manifest["metrics"], fresh))
        book = stored.workbook()
        attempt(lambda: results.extend(_label_differences(book, analysis)))
        attempt(lambda: results.extend(_summary_differences(book, analysis, fresh)))
        if not data:
            attempt(lambda: results.extend(_scaling_differences(book, analysis)))

    attempt(recompute)
    holds = not (data or results or unchecked)
    return Verdict(
        n_files=len(files),
        changed={name: _describe(name, stored, holds) for name in changed},
        missing=missing,
        data=tuple(data),
        results=tuple(results),
        unchecked=tuple(unchecked),
        versions=tuple(
            Change(name, manifest["versions"][name], here)
            for name, here in installed_versions().items()
            if manifest["versions"].get(name, here) != here
        ),
    )


def _describe(name: str, stored: StoredResult, result_holds: bool) -> str:
    if name == stored.manifest["input"]:
        return "the data file was changed" + (", but not in the values used" * result_holds)
    if name == stored.manifest["workbook"]:
        if result_holds:
            return "the workbook was saved again, with the same features, labels and metrics"
        return "the workbook was changed"
    if name == CONFIG_NAME:
        return "the settings file was edited; the check uses the settings in manifest.json"
    if PurePosixPath(name).suffix in DOCUMENT_SUFFIXES and "/" not in name:
        return "the document was edited or rendered again; its text is not checked"
    return "changed"


def _fresh_metrics(analysis: Analysis, stored: StoredResult) -> dict[str, float | None]:
    """The method's diagnostics run only for a recorded metric that cannot be had without them."""
    scores = metrics(analysis)
    recorded = {key for key, value in stored.manifest["metrics"].items() if value is not None}
    if recorded - scores.keys():
        method, seed = analysis.method, stored.settings.examining.seed
        clustering, silhouette = analysis.clustering, analysis.silhouette
        evidence = method.examine(analysis.space, clustering, silhouette, seed)
        further = method.metrics(clustering, silhouette, evidence)
        scores |= {key: further[key] for key in further.keys() & recorded}
    return {key: score.value for key, score in scores.items()}


def _differences(where: str, recorded: Mapping[str, Any], fresh: Mapping[str, Any]) -> list[str]:
    return [
        f"{key} is {value_text(recorded.get(key))} in {where}, "
        f"but {value_text(fresh.get(key))} recomputed"
        for key in {**fresh, **recorded}
        if not same_value(recorded.get(key), fresh.get(key))
    ]


def _label_differences(book: RecordedWorkbook, analysis: Analysis) -> list[str]:
    clustering = analysis.clustering
    fresh = {"label": clustering.labels, **analysis.method.sample_columns(clustering)}
    _, ids, recorded = book.samples("Labels", list(fresh))
    old_rows, new_rows = shared_rows(ids, analysis.dataset.ids)
    lines = []
    if not len(ids) == len(old_rows) == len(analysis.dataset.ids):
        lines.append("the Labels sheet and the data hold different IDs")
    for column, (name, values) in enumerate(fresh.items()):
        pairs = np.column_stack([old_rows, recorded[old_rows, column], values[new_rows]])
        wrong = pairs[pairs[:, 1] != pairs[:, 2]]
        if len(wrong):
            shown = some(wrong, lambda row: f"{ids[int(row[0])]} ({row[1]:g}, not {row[2]:g})")
            lines.append(f"{name} is wrong for {counted(len(wrong), 'sample')}: {shown}")
    return lines


def _summary_differences(
    book: RecordedWorkbook, analysis: Analysis, fresh_metrics: Mapping[str, Any]
) -> list[str]:
    labels, counts = np.unique(analysis.clustering.labels, return_counts=True)
    sizes = dict(zip(map(str, labels.tolist()), counts.tolist(), strict=True))
    recorded_sizes = book.keyed("Summary")
    wrong = [key for key in sizes | recorded_sizes if sizes.get(key) != recorded_sizes.get(key)]
    parameters = book.keyed("Parameters")
    used = {k: v for k, v in analysis.clustering.parameters.items() if k in parameters}
    return [
        *_differences("the Metrics sheet", book.keyed("Metrics"), fresh_metrics),
        *_differences("the Parameters sheet", {key: parameters[key] for key in used}, used),
        *([f"the Summary sheet has other counts for label {some(wrong)}"] if wrong else []),
    ]


def _scaling_differences(book: RecordedWorkbook, analysis: Analysis) -> list[str]:
    _, ids, recorded = book.samples("ProcessedData", [axis.name for axis in analysis.space.axes])
    old_rows, new_rows = shared_rows(ids, analysis.dataset.ids)
    points = analysis.space.points
    tolerance = max(SCALED_TOLERANCE, analysis.space.resolution)
    close = np.isclose(recorded[old_rows], points[new_rows], rtol=SCALED_TOLERANCE, atol=tolerance)
    wrong = len(points) + len(ids) - len(old_rows) - int(close.all(axis=1).sum())
    return [f"the ProcessedData sheet differs for {counted(wrong, 'sample')}"] if wrong else []
