"""From a file to a checked `Dataset`: file → grid → layout → roles → samples → checks."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from reportgen.data.checks import Checks
from reportgen.data.dataset import build_dataset, filled_values
from reportgen.data.files import read_grid
from reportgen.data.grid import Grid
from reportgen.data.layout import find_layout
from reportgen.data.notices import announce, doubts_about_file
from reportgen.data.problems import Option, Problem, counted, mended, quoted, typed
from reportgen.data.roles import assign_roles
from reportgen.data.samples import Samples, read_samples
from reportgen.errors import Refusal
from reportgen.results import Dataset, Floats
from reportgen.settings import Reading

PROBLEMS_LISTED = 40
MENDING_ROUNDS = 5


def read_dataset(path: Any, settings: Reading, lang: str = "zh-CN") -> Dataset:
    """The table to cluster. A `Refusal` lists all that is wrong with it."""
    return _read(path, settings, new_samples=False, fill=None)


def read_new_samples(
    path: Path, settings: Reading, feature_names: Sequence[str], fill: Floats | None = None
) -> Dataset:
    """Samples to place in an earlier result: its features, in its order, and no other column.

    `fill` holds the original data's mean or median of each feature, for `settings.missing`.
    """
    names = tuple(feature_names)
    chosen = replace(settings, feature=names, exclude=(), group=None)
    return replace(_read(path, chosen, new_samples=True, fill=fill), feature_names=names)


def _read(path: Path, settings: Reading, *, new_samples: bool, fill: Floats | None) -> Dataset:
    with _collector_paused():
        grid = read_grid(path, settings)
        samples, problems = _attempt(grid, settings, new_samples)
        if problems or samples is None:
            raise _refusal(grid, settings, new_samples, samples, problems)
        values = filled_values(samples, settings.missing, fill, own_rows=not new_samples)
        return build_dataset(samples, announce(samples, settings), values)


def _attempt(
    grid: Grid, settings: Reading, new_samples: bool
) -> tuple[Samples | None, list[Problem]]:
    layout, problems = find_layout(grid, settings.header_row)
    if layout is None:
        return None, problems
    roles, misnamed = assign_roles(layout, settings, new_samples=new_samples)
    samples = read_samples(layout, roles, settings)
    checks = Checks(samples, settings, new_samples=new_samples)
    return samples, problems + misnamed + checks.problems()


def _refusal(
    grid: Grid, settings: Reading, new_samples: bool, samples: Samples | None, left: list[Problem]
) -> Refusal:
    """Tries the mending options itself, so that the problems behind them are listed too."""
    doubts = doubts_about_file(grid, samples.layout if samples else None, settings)
    texts = {problem.text: problem.text for problem in left}
    options: list[Option] = []
    for _ in range(MENDING_ROUNDS):
        new = list(dict.fromkeys(o for problem in left for o in problem.mend if o not in options))
        if not new:
            break
        # A column of text that is to hold the IDs need not be excluded.
        moved = {value for name, value in new if name == "id_column"}
        options += [(name, value) for name, value in new if name != "exclude" or value not in moved]
        _, left = _attempt(grid, mended(settings, options), new_samples)
        causes = [option for option in options if option[0] != "exclude"]
        opening = f"With {typed(*causes)}: " if causes else ""
        for problem in left:
            texts.setdefault(problem.text, opening + problem.text)

    source = grid.source
    sheet = f", sheet {quoted(source.sheet)}," if source.sheet else ""
    lines = [f"'{source.name}'{sheet} has {counted(len(texts), 'problem')}:"]
    lines += [f"- {text}" for text in list(texts.values())[:PROBLEMS_LISTED]]
    if len(texts) > PROBLEMS_LISTED:
        lines.append(f"- And {len(texts) - PROBLEMS_LISTED:,} more.")
    if grid.other_sheets and settings.sheet is not None:
        doubts.append(f"The other sheets are {', '.join(map(quoted, grid.other_sheets))}.")
    lines += doubts
    if not left:
        lines.append(f"If they suit your data, add these options: {typed(*options)}")
    return Refusal("\n".join(lines))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes a list for every row and no cycles; collecting would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
