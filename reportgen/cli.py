"""The command line. Each command imports its work when it runs, so that --help is quick."""

import gc
import json
import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from errno import ENOSPC
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import reportgen
from reportgen import options
from reportgen.errors import ReportgenError
from reportgen.progress import log
from reportgen.settings import Settings

if TYPE_CHECKING:
    from reportgen.api import Result

Command = Callable[..., None]

PATH = click.Path(path_type=Path, readable=False)


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


class _Commands(click.Group):
    """Turns each failure into one message and its exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        handler = _StandardError()
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        try:
            return super().invoke(ctx)
        except (Exception, KeyboardInterrupt) as error:
            if (message := _explanation(error)) is None:
                raise
            click.echo(f"Error: {message}", err=True)
            ctx.exit(error.exit_status if isinstance(error, ReportgenError) else 1)
        finally:
            log.removeHandler(handler)


def _explanation(error: BaseException) -> str | None:
    # Ctrl-C during an import can arrive as another error, which it caused.
    if isinstance(error, KeyboardInterrupt) or isinstance(error.__cause__, KeyboardInterrupt):
        return "Interrupted. Nothing was changed."
    if isinstance(error, ReportgenError):
        return str(error)
    if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
        where = f" ({error.filename})" if error.filename and error.errno != ENOSPC else ""
        return f"{error.strerror or error}{where}. Nothing was changed."
    if isinstance(error, UnicodeEncodeError):
        name = error.object[error.start : error.end]
        return f"This locale cannot write '{name}'. Set PYTHONUTF8=1."
    if isinstance(error, MemoryError):
        return "Out of memory. Close other programs, or try --brief."
    return None


def _interrupt_again(ignored: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C inside a finalizer would be printed as a traceback, and the run would go on."""
    if isinstance(ignored.exc_value, KeyboardInterrupt):
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(ignored)


def _with_options(table: Iterable[options.Option], defaults: bool = True) -> Callable[..., Command]:
    """Options arrive as typed, or not at all; `config` checks them."""

    def decorate(command: Command) -> Command:
        for option in reversed(list(table)):
            default = getattr(Settings, option.name)
            shown = ",".join(default) if isinstance(default, tuple) else default
            help = f"{option.help} Default: {shown}." if defaults and shown else option.help
            if isinstance(default, bool):
                flags = f"{option.flag}/--no-{option.name}"
                command = click.option(flags, default=None, help=help)(command)
            else:
                command = click.option(
                    option.flag, metavar=option.metavar, multiple=option.repeats, help=help
                )(command)
        return command

    return decorate


_config = click.option(
    "--config",
    type=PATH,
    metavar="FILE.toml",
    help="Options, layout settings and cluster names; the command line wins.",
)
_json = click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")


def _output(metavar: str) -> Callable[..., Command]:
    return click.option(
        "-o", "--output", type=PATH, required=True, metavar=metavar, help="The file to write."
    )


def _typed(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, ())}


def _print(lines: Iterable[str], err: bool = False) -> None:
    click.echo("\n".join(lines), err=err)


def _print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def _print_result(result: "Result", as_json: bool) -> None:
    _print(result.summary, err=True)
    if as_json:
        _print_json(result.manifest)
    else:
        click.echo(result.folder)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(reportgen.__version__, prog_name="reportgen")
def main() -> None:
    """Turn a spreadsheet into a thesis chapter on cluster analysis.

    \b
    Example:
      reportgen run table.xlsx --eps auto --chapter 3
    """


@main.command()
@click.argument("data", type=PATH)
@_with_options(options.RUN)
@_config
@_json
def run(data: Path, as_json: bool, **typed: Any) -> None:
    """Cluster a table and write a result folder.

    DATA is a .csv, .tsv, .txt, .xlsx or .xls file with a row for each sample: its ID, then
    numeric features.

    \b
    Examples:
      reportgen run table.xlsx --eps 0.3 --min-samples 10 --lang en
      reportgen run table.csv --method hierarchical --clusters 4 --to docx,pdf
    """
    _print_result(reportgen.run(data, **_typed(typed)), as_json)


@main.command()
@click.argument("result", type=PATH)
@click.option("--data", type=PATH, metavar="FILE", help="Corrected data, in place of the old.")
@_with_options(options.RUN, defaults=False)
@_config
@_json
def rerun(result: Path, as_json: bool, **typed: Any) -> None:
    """Run an old result again, with some options changed.

    The settings, data and wording come from the folder RESULT. The new folder goes beside it,
    and holds a note for the supervisor on what changed.

    \b
    Example:
      reportgen rerun results/DBSCAN-results_20270102_093000 --eps 0.4
    """
    _print_result(reportgen.rerun(result, **_typed(typed)), as_json)


@main.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@_json
def diff(old: Path, new: Path, as_json: bool) -> None:
    """Say what changed between two result folders."""
    from reportgen.revise.diff import compare
    from reportgen.revise.stored import open_result

    comparison = compare(open_result(old).snapshot(), open_result(new).snapshot())
    if as_json:
        _print_json(comparison.as_json())
    else:
        _print(comparison.lines(short=False))


@main.command()
@click.argument("result", type=PATH)
def verify(result: Path) -> None:
    """Check a folder's files and recompute its result.

    The exit status is 1 if anything differs.
    """
    from reportgen.revise.verify import verify

    verdict = verify(result)
    _print(verdict.lines())
    sys.exit(0 if verdict.ok else 1)


@main.command()
@click.argument("thesis", type=PATH)
@click.argument("result", type=PATH)
@_output("NEW.docx")
def refresh(thesis: Path, result: Path, output: Path) -> None:
    """Update an edited Word file, as tracked changes.

    THESIS is a .docx file that holds a chapter of the same analysis as the folder RESULT. It is
    never written to.
    """
    from reportgen.revise.refreshing import refresh

    _print(refresh(thesis, result, output).lines())
    click.echo(output)


@main.command()
@click.argument("result", type=PATH)
@click.argument("data", type=PATH)
@_output("FILE.xlsx")
@_with_options(options.READING, defaults=False)
def assign(result: Path, data: Path, output: Path, **typed: Any) -> None:
    """Assign new samples to a DBSCAN result's clusters.

    Each row of DATA joins the cluster of its nearest core point within eps, or else gets -1.
    """
    from reportgen.revise.assign import assign

    _print(assign(result, data, output, _typed(typed)), err=True)
    click.echo(output)


@main.command()
@click.argument("folder", metavar="DIR", type=PATH)
def templates(folder: Path) -> None:
    """Write out the built-in wording, to edit.

    Keep only the phrases and sections that you change, and pass DIR to --templates.
    """
    from reportgen.wording.skeletons import export_wording

    export_wording(folder)
    click.echo(folder)


def launch() -> None:
    """The program itself: `main`, in a process that is ours to set up."""
    # A pipe on Windows has the system's code page, which cannot hold every name. A script needs
    # the folder's real name, so where that has no Chinese the output is UTF-8.
    has_chinese = b"?" not in "聚类".encode(sys.stdout.encoding, "replace")
    sys.stdout.reconfigure(  # type: ignore[union-attr]
        encoding=None if has_chinese else "utf-8", errors="backslashreplace"
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.unraisablehook = _interrupt_again
    # Importing the libraries makes very many lasting objects. Searching them for cycles, over
    # and over and again at exit, would take a tenth of a small run.
    gc.set_threshold(100_000)
    try:
        main(prog_name="reportgen", windows_expand_args=False)
    finally:
        gc.freeze()
