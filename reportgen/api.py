"""The Python entry point. The command line calls it too."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen import pipeline
from reportgen.config import Settings, read_config, settings_from, with_options
from reportgen.outputs.manifest import MANIFEST
from reportgen.pipeline import Earlier, Result
from reportgen.progress import Monitor, watching
from reportgen.revise.stored import open_result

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
        settings, earlier = _with_config(Settings(), config), None
        # Names in a result's own settings file mean that result's clusters, whatever their number.
        has_stored_names = settings.writing.cluster_names and "cluster_names" not in options
        if config and has_stored_names and Path(config).with_name(MANIFEST).is_file():
            earlier = Earlier(open_result(Path(config).parent), is_rerun=False)
        return pipeline.run(_table(data), with_options(settings, options), earlier)


def rerun(
    result: AnyPath,
    *,
    data: "AnyPath | DataFrame | None" = None,
    config: AnyPath | None = None,
    monitor: Monitor | None = None,
    **options: Any,
) -> Result:
    """Writes a new folder beside `result`, from its settings and data, with a change note."""
    with watching(monitor):
        previous = open_result(Path(result))
        settings = previous.current_settings().with_writing(out=previous.folder.parent)
        settings = with_options(_with_config(settings, config), options)
        if settings.writing.analysis_id is None:
            settings = settings.with_writing(analysis_id=previous.settings.writing.analysis_id)
        source = previous.input_path if data is None else _table(data)
        return pipeline.run(source, settings, Earlier(previous, is_rerun=True))


def _with_config(settings: Settings, config: AnyPath | None) -> Settings:
    if config is None:
        return settings
    file = Path(config)
    return settings_from(read_config(file), file.parent, str(file), over=settings)


def _table(data: "AnyPath | DataFrame") -> "Path | DataFrame":
    return Path(data) if isinstance(data, str | PathLike) else data
