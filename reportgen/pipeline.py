"""One run, from the input file to a finished result folder."""

import hashlib
import json
import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from reportgen.analysis import analyse
from reportgen.chapter.compose import Chapter, check_wording, presentation
from reportgen.chapter.sheets import diagnostic_sheets, result_sheets
from reportgen.chapter.terminal import summary_lines
from reportgen.config import STORED_PATHS, stored_form, write_config
from reportgen.data import read_dataset
from reportgen.document.engines import render
from reportgen.document.project import check_inputs, write_project
from reportgen.messages import Message
from reportgen.outputs.bundle import write_bundle
from reportgen.outputs.figures import FigureWorker
from reportgen.outputs.folder import Folder, new_folder
from reportgen.outputs.manifest import write_manifest
from reportgen.outputs.workbook import write_workbook
from reportgen.progress import announce, log
from reportgen.results import Analysis, Dataset, Ints
from reportgen.revise.diff import Comparison, compare, snapshot_of
from reportgen.revise.names import follow_names
from reportgen.revise.note import ChangeNote
from reportgen.revise.stored import StoredResult
from reportgen.settings import Settings
from reportgen.wording.skeletons import copy_wording

ANNOUNCED_CELLS = 100_000  # from this size on, a run is long enough to name its stages


@dataclass(frozen=True)
class Result:
    folder: Path
    manifest: Mapping[str, Any] = field(repr=False)
    ids: Sequence[str] = field(repr=False)
    labels: Ints = field(repr=False)  # in the order of `ids`; −1 is noise
    summary: Sequence[str] = field(repr=False)  # what the command prints, advice included

    @property
    def metrics(self) -> Mapping[str, float | None]:
        return self.manifest["metrics"]


def make_result(
    data: Path, settings: Settings, previous: StoredResult | None, *, with_note: bool = False
) -> Result:
    """`previous` is the result whose clusters the names in `settings` refer to."""
    with FigureWorker(settings.lang) as figures:
        check_inputs(settings)
        check_wording(settings)
        dataset = read_dataset(data, settings)
        settings = replace(settings, analysis_id=settings.analysis_id or _new_id(dataset, settings))
        title, script = presentation(settings.method).file_names(settings)
        before = previous.snapshot() if previous else None
        with new_folder(settings.out, title, settings.method) as folder:
            _announce(dataset, Message("stage.clustering", rows=len(dataset.ids)))
            analysis = analyse(dataset, settings)
            comparison = compare(before, snapshot_of(analysis, settings)) if before else None
            names, lost = _cluster_names(analysis, settings, comparison)
            note = None
            if with_note and comparison:
                note = ChangeNote(comparison, settings, names, lost)
            chapter = Chapter.of(analysis, replace(settings, cluster_names=names))
            _announce(dataset, Message("stage.writing"))
            manifest = _write(folder, chapter, note, figures, script)
    summary = summary_lines(chapter, folder.finished, manifest["files"])
    if note:
        summary = [*note.comparison.lines(short=True), *summary]
    return Result(folder.finished, manifest, dataset.ids, analysis.clustering.labels, summary)


def _announce(dataset: Dataset, stage: Message) -> None:
    if dataset.values.size >= ANNOUNCED_CELLS:
        announce(stage)


def _new_id(dataset: Dataset, settings: Settings) -> str:
    """From the data and the settings, since the same run must give the same bytes."""
    stored = {k: v for k, v in stored_form(settings).items() if k not in ("to", "engine")}
    digest = hashlib.sha256(dataset.source.content)
    digest.update(json.dumps(stored, sort_keys=True).encode())
    return digest.hexdigest()[:8]


def _cluster_names(
    analysis: Analysis, settings: Settings, comparison: Comparison | None
) -> tuple[dict[int, str], list[str]]:
    """The names by this result's labels, and those that have no cluster in it."""
    if comparison:
        names, lost = follow_names(settings.cluster_names, comparison)
        for loss in lost:
            log.warning("%s", loss.line())
        return names, [loss.name for loss in lost]
    names = {}
    for label, name in settings.cluster_names.items():
        if label < analysis.clustering.n_clusters:
            names[label] = name
        else:
            log.warning("The name %r is not used: there is no cluster %d.", name, label)
    return names, []


def _write(
    folder: Folder, chapter: Chapter, note: ChangeNote | None, figures: FigureWorker, script: str
) -> dict[str, Any]:
    c, root = chapter.context, folder.path
    settings = c.settings
    charts = {name: folder.figure(name) for name in chapter.figures}
    (root / folder.plots).mkdir()
    for name, figure in chapter.figures.items():
        figures.draw(figure.spec, root / charts[name])

    words = c.phrases.group("layout")
    write_project(root, chapter.markdown(charts), settings, words, title=chapter.title)
    documents = {"report": settings}
    if note:
        documents["changes"] = replace(settings, chapter=None, analysis_id=None)
        body = note.markdown()
        write_project(root, body, documents["changes"], words, title=note.title, name="changes")

    def render_all() -> dict[str, str]:
        figures.wait()
        return render(root, documents)

    # The figures and documents are other processes' work, so they go on beside the workbooks.
    with ThreadPoolExecutor(1) as pool:
        rendered = pool.submit(render_all)
        write_workbook(root / folder.workbook, result_sheets(c, chapter.method, charts))
        if c.full:
            write_workbook(root / folder.diagnostics, diagnostic_sheets(c, chapter.method))
        write_bundle(root, c.analysis, settings, script_name=script, workbook_name=folder.workbook)
        engine_versions = rendered.result()
    _store_settings(root, settings)
    return write_manifest(
        root,
        settings=stored_form(settings),
        metrics=c.metrics,
        input_file=f"repro_inputs/{c.dataset.source.name}",
        workbook=folder.workbook,
        engine_versions=engine_versions,
    )


def _store_settings(root: Path, settings: Settings) -> None:
    write_config(root, settings)
    for name, relative in STORED_PATHS.items():
        if source := getattr(settings, name):
            (root / relative).parent.mkdir(exist_ok=True)
            (copy_wording if source.is_dir() else shutil.copyfile)(source, root / relative)
