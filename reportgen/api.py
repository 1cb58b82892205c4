"""The Python entry point. The command line calls it too."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen import pipeline
from reportgen.config import Settings, read_config, settings_from, with_options
from reportgen.errors import Refusal
from reportgen.outputs.manifest import MANIFEST, sha256
from reportgen.pipeline import Result
from reportgen.progress import Monitor, watching
from reportgen.revise.lineage import Earlier
from reportgen.revise.rerun import (
    across_periods,
    check_scaling,
    for_new_file,
    inherited_distances,
    starting_settings,
    with_exclusions,
    without_absent_columns,
)
from reportgen.revise.stored import StoredResult, open_result

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Result", "rerun", "run"]

AnyPath = str | PathLike[str]


def run(
    data: "AnyPath | DataFrame",
    *,
    config: AnyPath | None = None,
    monitor: Monitor | None = None,
    **options: Any,
) -> Result:
    """Clusters a table, given as a path or a DataFrame, and writes a result folder.

    `options` are those of `reportgen run` with underscores, such as `eps=0.3, lang="en"`, and
    `layout` and `cluster_names` as in the settings file. Raises `Refusal` for bad input.
    """
    with watching(monitor):
        table, settings, earlier = _table(data), Settings(), None
        if config is not None:
            file = Path(config)
            settings = _with_config(settings, file, read_config(file))
            owner = _result_beside(file, settings)
            if owner:
                settings, earlier = _from_result(owner, settings, table)
        if earlier and "cluster_names" in options:
            earlier = replace(earlier, gave_the_names=False)
        return pipeline.run(table, with_options(settings, options), earlier)


def rerun(
    result: AnyPath,
    *,
    data: "AnyPath | DataFrame | None" = None,
    include: str | Sequence[str] = (),
    config: AnyPath | None = None,
    monitor: Monitor | None = None,
    **options: Any,
) -> Result:
    """Writes a new folder beside `result`, from its settings and data, with a change note.

    `exclude` adds to the result's exclusions, and `include` takes columns off them.
    """
    with watching(monitor):
        previous = open_result(Path(result))
        table = previous.input_path if data is None else _table(data)
        before = starting_settings(previous)
        if data is not None:
            before = for_new_file(before, previous.settings, _file(table))
        settings, changed = before, set(options)
        if config is not None:
            values = read_config(Path(config))
            settings = _with_config(settings, Path(config), values)
            changed.update(values)
        taken_back = [include] if isinstance(include, str) else include
        settings = across_periods(with_options(settings, options), changed)
        typed = set(settings.reading.exclude) - set(before.reading.exclude)
        settings = with_exclusions(settings, before, changed, taken_back)
        untyped, reading = set(settings.reading.exclude) - typed, settings.reading
        if data is None:  # a trimmed copy lacks the earlier exclusions, which still hold
            untyped, reading = untyped - set(before.reading.exclude), previous.reading(settings)
        settings = without_absent_columns(settings, untyped, table, reading)
        distances = inherited_distances(settings, previous.settings, changed)
        check_scaling(settings, previous.settings, distances)
        earlier = Earlier(previous, is_rerun=True, gave_the_data=data is None, distances=distances)
        return pipeline.run(table, settings, earlier)


def _with_config(settings: Settings, file: Path, values: Mapping[str, Any]) -> Settings:
    """A settings file can serve many analyses, so the ID in it is not taken."""
    merged = settings_from(values, file.parent, str(file), over=settings)
    return merged.with_writing(analysis_id=settings.writing.analysis_id)


def _result_beside(config: Path, settings: Settings) -> StoredResult | None:
    """The result whose settings file this is. Only its cluster names can't do without it."""
    if not config.with_name(MANIFEST).is_file():
        return None
    try:
        result = open_result(config.parent)
        result.snapshot()
    except Refusal:
        if settings.writing.cluster_names:
            raise
        return None
    return result


def _from_result(
    result: StoredResult, settings: Settings, table: "Path | DataFrame"
) -> tuple[Settings, Earlier]:
    """A result's settings, made to suit the table: its original, its trimmed copy, or another."""
    file = _file(table)
    digest = sha256(file) if file else None
    if digest == result.original:
        return settings, Earlier(result, is_rerun=False)
    if result.is_input_intact and digest == sha256(result.input_path):
        return settings, Earlier(result, is_rerun=False, gave_the_data=True)
    return for_new_file(settings, result.settings, file), Earlier(result, is_rerun=False)


def _file(table: "Path | DataFrame") -> Path | None:
    return table if isinstance(table, Path) and table.is_file() else None


def _table(data: "AnyPath | DataFrame") -> "Path | DataFrame":
    return Path(data) if isinstance(data, str | PathLike) else data
