"""A run in three calls: `read` a table, `fit` it, and `write` the result folder.

They share no state, so any thread may call them. Each reports to the `Monitor` that it is given,
which can also cancel it. A preview is `read`, then `fit` with `brief`.
"""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen.analysis import analyse
from reportgen.chapter.compose import Chapter, check_wording, presentation
from reportgen.chapter.retry import Retry, try_again
from reportgen.chapter.sheets import diagnostic_sheets, labels_sheet, result_sheets, summary_sheet
from reportgen.chapter.terminal import summary_messages
from reportgen.config import STORED_PATHS, Settings, stored_form, write_config
from reportgen.data import read_dataset
from reportgen.document.engines import render
from reportgen.document.project import check_inputs, write_project
from reportgen.geometry.distance import THREADS
from reportgen.messages import Message
from reportgen.outputs.bundle import write_bundle
from reportgen.outputs.figures import FigureWorker
from reportgen.outputs.folder import Folder, check_parent, new_folder
from reportgen.outputs.gis import write_gis
from reportgen.outputs.inputs import StoredInput, store_input
from reportgen.outputs.manifest import write_manifest
from reportgen.outputs.workbook import write_workbook
from reportgen.progress import Monitor, announce, beside, stop_if_cancelled, watching
from reportgen.results import Analysis, Dataset, Ints, Table
from reportgen.revise.lineage import Earlier, Revision, revise
from reportgen.revise.summary import comparison_messages
from reportgen.wording.skeletons import copy_wording

if TYPE_CHECKING:
    from pandas import DataFrame

ANNOUNCED_CELLS = 100_000  # from this size on, a run is long enough to name its stages


@dataclass(frozen=True)
class Result:
    """A finished result folder."""

    folder: Path
    manifest: Mapping[str, Any] = field(repr=False)
    ids: Sequence[str] = field(repr=False)
    labels: Ints = field(repr=False)  # in the order of `ids`; −1 is noise
    messages: Sequence[Message] = field(repr=False)  # what the command prints, advice included
    _samples: Table = field(repr=False)
    _summary: Table = field(repr=False)

    @property
    def metrics(self) -> Mapping[str, float | None]:
        return self.manifest["metrics"]

    @property
    def summary(self) -> list[str]:
        """The messages, in the display language."""
        return [str(message) for message in self.messages]

    def samples_frame(self) -> "DataFrame":
        """The Labels sheet: a row for each sample, by its ID."""
        return _frame(self._samples)

    def summary_frame(self) -> "DataFrame":
        """The Summary sheet: a row for each cluster and the noise, by label."""
        return _frame(self._summary)


def _frame(table: Table) -> "DataFrame":
    from pandas import DataFrame

    columns = {column.name: column.values for column in table.columns}
    return DataFrame(columns).set_index(table.columns[0].name)


def read(data: "Path | DataFrame", settings: Settings, monitor: Monitor | None = None) -> Dataset:
    """The checked table. A `Refusal` lists all that is wrong with it."""
    with watching(monitor):
        return read_dataset(data, settings.reading, settings.writing.lang)


def fit(dataset: Dataset, settings: Settings, monitor: Monitor | None = None) -> Analysis:
    """All the numbers of the report. It writes nothing."""
    with watching(monitor):
        _announce(dataset, Message("stage.clustering", rows=len(dataset.ids)))
        return analyse(dataset, settings.method, settings.preparing, settings.examining)


def write(
    analysis: Analysis,
    settings: Settings,
    earlier: Earlier | None = None,
    monitor: Monitor | None = None,
) -> Result:
    """Writes the result folder: whole, or not at all."""
    with watching(monitor), _prepare_writing(settings) as figures:
        return _write(analysis, settings, earlier, figures)


def run(
    data: "Path | DataFrame",
    settings: Settings,
    earlier: Earlier | None = None,
    monitor: Monitor | None = None,
) -> Result:
    """All three. What writing needs is checked first, and starts up beside the fit."""
    with watching(monitor), _prepare_writing(settings) as figures:
        if earlier and earlier.gave_the_data:
            dataset = earlier.result.read(settings)
        else:
            dataset = read(data, settings)
        return _write(fit(dataset, settings), settings, earlier, figures)


def _prepare_writing(settings: Settings) -> FigureWorker:
    """Checks what writing needs, and starts the processes that will draw."""
    check_inputs(settings.writing)
    check_wording(settings)
    check_parent(settings.writing.out)
    # A brief report has too few figures for a second process, and no report enough for a third.
    processes = 1 if settings.examining.brief else min(2, THREADS)
    return FigureWorker(settings.writing.lang, processes)


def _announce(dataset: Dataset, stage: Message) -> None:
    if dataset.values.size >= ANNOUNCED_CELLS:
        announce(stage)


def _write(
    analysis: Analysis, settings: Settings, earlier: Earlier | None, figures: FigureWorker
) -> Result:
    dataset = analysis.dataset
    settings = replace(settings, method=analysis.method)  # the one that `--method auto` picked
    revision = revise(analysis, settings, earlier)

    _announce(dataset, Message("stage.writing"))
    title, script = presentation(settings).file_names(settings)
    # After a failure, the drawing must stop before the folder can be removed.
    with new_folder(settings.writing.out, title, settings.method.name) as folder, closing(figures):
        stored = _store_input(folder.path, dataset, settings, earlier)
        shown = replace(analysis, dataset=replace(dataset, raw=stored.dataset.raw))
        chapter = Chapter.of(shown, revision.settings, revision.snapshot.numbers)
        manifest, retry = _fill(folder, chapter, revision, stored, figures, script)
        stop_if_cancelled()
    messages = summary_messages(chapter, folder.finished, manifest["files"])
    if revision.note:
        messages = [*comparison_messages(revision.note.comparison, short=True), *messages]
    if retry:
        messages += retry.messages(folder.finished)
    c, method = chapter.context, chapter.method
    samples, summary = labels_sheet(c, method), summary_sheet(c, method)
    return Result(folder.finished, manifest, dataset.ids, c.labels, messages, samples, summary)


def _store_input(
    root: Path, dataset: Dataset, settings: Settings, earlier: Earlier | None
) -> StoredInput:
    reading, trimming = settings.reading, None
    if earlier and earlier.gave_the_data:
        reading, trimming = earlier.result.reading(settings), earlier.result.trimming
    lang, keep = settings.writing.lang, settings.writing.keep_input
    return store_input(root, dataset, reading, lang, keep_whole=keep, earlier=trimming)


def _fill(
    folder: Folder,
    chapter: Chapter,
    revision: Revision,
    stored: StoredInput,
    figures: FigureWorker,
    script: str,
) -> tuple[dict[str, Any], Retry | None]:
    """Writes every file of the folder. Returns its manifest, and any command worth trying next."""
    c, root, note = chapter.context, folder.path, revision.note
    settings, writing = c.settings, c.settings.writing
    charts = {name: folder.figure(name) for name in chapter.figures}
    (root / folder.plots).mkdir()
    for name, figure in chapter.figures.items():
        figures.draw(figure.spec, root / charts[name])

    words = c.phrases.group("layout")
    write_project(root, chapter.markdown(charts), writing, words, title=chapter.title)
    documents = {"report": writing}
    if note:
        documents["changes"] = replace(writing, chapter=None, analysis_id=None)
        body = note.markdown()
        write_project(root, body, documents["changes"], words, title=note.title, name="changes")

    def render_all() -> dict[str, str]:
        figures.wait()
        figures.close()  # leaves their memory to the engines
        return render(root, documents)

    # The figures and documents are other processes' work, so they go on beside the workbooks.
    with beside(render_all) as rendered:
        write_workbook(root / folder.workbook, result_sheets(c, chapter.method, charts))
        if c.full:
            write_workbook(root / folder.diagnostics, diagnostic_sheets(c, chapter.parts))
        if c.dataset.are_coordinates:
            write_gis(root, c.analysis, c.numbers, writing.cluster_names)
        write_bundle(
            root,
            replace(c.analysis, dataset=stored.dataset),
            settings.reading,
            settings.examining.seed,
            script_name=script,
            workbook_name=folder.workbook,
        )
        retry = try_again(c.analysis, settings.examining.seed)
    engine_versions = rendered.result()
    _store_settings(root, settings)
    manifest = write_manifest(
        root,
        settings=stored_form(settings),
        metrics=c.metrics,
        input_file=stored.path,
        workbook=folder.workbook,
        engine_versions=engine_versions,
        parameters=revision.snapshot.parameters,
        verdict=revision.snapshot.verdict,
        cluster_numbers=revision.snapshot.numbers.tolist(),
        row_numbers=revision.snapshot.numbered_in is not None,
        original=revision.original,
        encoding=stored.dataset.source.encoding,
        trimming=stored.trimming and asdict(stored.trimming),
    )
    return manifest, retry


def _store_settings(root: Path, settings: Settings) -> None:
    write_config(root, settings)
    for name, relative in STORED_PATHS.items():
        source = getattr(settings.writing, name)
        if source is None:
            continue
        (root / relative).parent.mkdir(exist_ok=True)
        if source.is_dir():
            copy_wording(source, root / relative)
        else:
            shutil.copyfile(source, root / relative)
