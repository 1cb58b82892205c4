"""How far the result holds when eps and min_samples change."""

from collections.abc import Sequence

import numpy as np

from reportgen.chapter import results, validity
from reportgen.chapter.context import Context
from reportgen.chapter.dbscan.facts import evidence, fit
from reportgen.chapter.parts import Figure, Parts, Sentences
from reportgen.chapter.voice import as_typed, index, measured, percent, score_cell
from reportgen.methods.dbscan.findings import HOLDING_ARI, GridCell
from reportgen.outputs.figures.specs import Heatmap

parts = Parts()


def _along_eps(c: Context) -> list[GridCell]:
    return [
        cell for cell in evidence(c).sensitivity.cells if cell.min_samples == fit(c).min_samples
    ]


def _along_min_samples(c: Context) -> list[GridCell]:
    return [cell for cell in evidence(c).sensitivity.cells if cell.eps == fit(c).eps]


def _extent(held: Sequence[float], tried: Sequence[float], cells: Sequence[GridCell]) -> str:
    """`cells` go with `tried`. The extent is `count` where only the number of clusters moves."""
    if held[0] != held[1]:
        return "whole" if (held[0], held[1]) == (tried[0], tried[-1]) else "part"
    used = tried.index(held[0])
    adjacent = cells[max(used - 1, 0) : used + 2]
    return "count" if all(cell.ari >= HOLDING_ARI for cell in adjacent) else "none"


def _eps_extent(c: Context) -> str:
    grid = evidence(c).sensitivity
    return _extent(grid.holding_eps, grid.eps_values, _along_eps(c))


def in_short(c: Context) -> str:
    if c.n_clusters < 2:
        return ""
    grid = evidence(c).sensitivity
    low, high = map(as_typed, grid.holding_eps)
    case = {"none": "fragile", "count": "count"}.get(_eps_extent(c), "holds")
    return c.say("dbscan.summary.sensitivity", case, low=low, high=high)


@parts.text
def conclusion(c: Context) -> Sentences:
    if c.full:
        yield from validity.conclusion(c, "dbscan.reservation" if _edges(c) else "")


def _edges(c: Context) -> str:
    """On which sides the very next eps gives another partition."""
    grid, eps = evidence(c).sensitivity, fit(c).eps
    low = grid.eps_values[0] < eps == grid.holding_eps[0]
    high = grid.eps_values[-1] > eps == grid.holding_eps[1]
    return "both" if low and high else "low" if low else "high" if high else ""


@parts.text
def sensitivity(c: Context) -> Sentences:
    if not c.full:
        return
    grid = evidence(c).sensitivity
    yield c.say(
        "dbscan.grid",
        "both" if len(grid.min_samples_values) > 1 else "eps",
        eps_low=as_typed(grid.eps_values[0]),
        eps_high=as_typed(grid.eps_values[-1]),
        min_samples_low=grid.min_samples_values[0],
        min_samples_high=grid.min_samples_values[-1],
        cells=len(grid.cells),
    )
    if grid.sample_size:
        yield c.say("dbscan.grid_sample", sample_size=grid.sample_size)
    if c.n_clusters < 2:
        # With under two clusters the index only tracks the noise, so go by the cluster count.
        counts = [cell.n_clusters for cell in grid.cells]
        same = counts.count(c.n_clusters)
        case = (
            f"{'one' if c.n_clusters else 'none'}_{'always' if same == len(counts) else 'varies'}"
        )
        yield c.say("dbscan.grid_counts", case, same=same, fewest=min(counts), most=max(counts))
        return
    yield c.say("dbscan.holding_rule", least=measured(HOLDING_ARI, 1))
    low, high = map(as_typed, grid.holding_eps)
    yield c.say("dbscan.holding_eps", _eps_extent(c), low=low, high=high)
    if _edges(c) in ("low", "high"):
        yield c.say("dbscan.holding_edge", _edges(c))
    if len(grid.min_samples_values) > 1:
        fewest, most = grid.holding_min_samples
        extent = _extent(grid.holding_min_samples, grid.min_samples_values, _along_min_samples(c))
        yield c.say("dbscan.holding_min_samples", extent, low=fewest, high=most)


@parts.table
def sensitivity_table(c: Context) -> str | None:
    if not c.full:
        return None
    others = [cell for cell in _along_min_samples(c) if cell.min_samples != fit(c).min_samples]
    cells = _along_eps(c) + others
    rows = [
        [
            as_typed(cell.eps),
            cell.min_samples,
            cell.n_clusters,
            percent(cell.noise_ratio),
            score_cell(cell.silhouette),
            index(cell.ari),
        ]
        for cell in cells
    ]
    scores = [cell.silhouette for cell in cells]
    notes = [c.say("note.grid"), results.estimate_note(c, "tbl-sensitivity", scores)]
    if any(score.value is None for score in scores):
        notes.append(c.say("note.no_silhouette", about="tbl-sensitivity"))
    notes.append(_sample_note(c, "tbl-sensitivity"))
    header = c.header("eps", "min_samples", "n_clusters", "noise_ratio", "silhouette", "ari")
    return c.table("sensitivity", "caption.sensitivity", header, rows, text_columns=(), notes=notes)


def _sample_note(c: Context, about: str) -> str:
    size = evidence(c).sensitivity.sample_size
    return c.say("note.sample", about=about, sample_size=size) if size else ""


@parts.figure
def sensitivity_figure(c: Context) -> Figure | None:
    if not c.full:
        return None
    grid = evidence(c).sensitivity
    shape = len(grid.min_samples_values), len(grid.eps_values)
    spec = Heatmap(
        np.reshape([cell.ari for cell in grid.cells], shape),
        np.reshape([str(cell.n_clusters) for cell in grid.cells], shape).tolist(),
        [str(value) for value in grid.min_samples_values],
        [str(as_typed(value)) for value in grid.eps_values],
        c.word("parameter.eps"),
        c.word("parameter.min_samples"),
        c.word("column.ari"),
        diverging=False,
        marked=(
            grid.min_samples_values.index(fit(c).min_samples),
            grid.eps_values.index(fit(c).eps),
        ),
    )
    notes = [c.say("note.grid_figure"), _sample_note(c, "fig-sensitivity")]
    return Figure(spec, "caption.sensitivity_figure", notes)
