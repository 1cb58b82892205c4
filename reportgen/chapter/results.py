"""The results that every method reports: sizes, the silhouette, the scatter plot and samples."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from reportgen.chapter import verdict
from reportgen.chapter.context import SMALL_TABLE, Context
from reportgen.chapter.parts import Figure, Parts, Sentences
from reportgen.chapter.voice import EMPTY, index, percent, score_cell
from reportgen.outputs.figures.specs import PointKind, Scatter
from reportgen.results import NOISE, Axis, Flags, Floats, Ints, Score
from reportgen.wording.values import Value

parts = Parts()

EXCERPT_ROWS = 8
LISTED_SIZES = 6
FAITHFUL_PROJECTION = 0.7  # of the variance


def sizes(c: Context) -> Sentences:
    if c.n_clusters < 2:
        return
    smallest, largest = int(c.sizes.min()), int(c.sizes.max())
    if smallest == largest:
        yield c.say("results.sizes", "equal", largest=largest)
    elif c.n_clusters <= LISTED_SIZES:
        counts = c.listing([c.count(size) for size in c.sizes])
        yield c.say("results.sizes", "each", names=c.clusters(range(c.n_clusters)), counts=counts)
    else:
        yield c.say("results.sizes", "range", smallest=smallest, largest=largest)
    if verdict.has_main_body(c):
        label = int(c.sizes.argmax())
        yield c.say(
            "results.main_body",
            "clustered" if c.n_noise else "all",
            finding=str(label),
            name=c.cluster(label),
            share=percent(largest / c.n_clustered),
        )


def silhouette_reading(c: Context, separable: str = "") -> Sentences:
    """What follows the silhouette's value. `separable` is the method's reading of a high one."""
    assert c.silhouette.value is not None
    if c.silhouette.sample_size:
        yield c.say("results.estimate", sample_size=c.silhouette.sample_size)
    grade = verdict.silhouette_grade(c.silhouette.value)
    if grade == "none" and verdict.doubt(c) in ("uniform", "unstable"):
        grade = "none_confirmed"
    yield c.say("results.grade", grade)
    if verdict.well_separated(c):
        yield separable
        if doubt := verdict.doubt(c):
            yield judgement(c, "results.despite_grade", doubt)


def judgement(c: Context, slot: str, case: str) -> str:
    """A sentence whose case is one of the verdict's, of which `levels` names features."""
    features = c.level_features if case == "levels" else []
    return c.say(slot, case, finding=repr(features), names=c.names(features, 5))


def summary_rows(c: Context, counts: Sequence[Ints] = ()) -> list[list[Any]]:
    """Size and share by cluster, then `counts`, which are by cluster with the noise last."""
    by_label = np.column_stack([[*c.sizes, c.n_noise], *counts])
    named = rows_by_label(c, by_label)
    return [[name, row[0], percent(row[0] / c.n_samples), *row[1:]] for name, row in named]


def rows_by_label(c: Context, by_label: Ints) -> list[tuple[str, Ints]]:
    """Counts for the clusters shown, the rest together, the noise, and their total."""
    named = [(c.label_cell(label), by_label[label]) for label in c.shown]
    if c.n_hidden:
        rest = np.delete(by_label[: c.n_clusters], c.shown, axis=0).sum(axis=0)
        named.append((c.word("row.other_clusters", count=c.count(c.n_hidden)), rest))
    if c.n_noise:
        named.append((c.label_cell(NOISE), by_label[NOISE]))
    return [*named, (c.word("row.total"), by_label.sum(axis=0))]


def estimate_note(c: Context, about: str, scores: Sequence[Score]) -> str:
    sampled = [score.sample_size or 0 for score in scores if score.standard_error is not None]
    return c.say("note.estimate", about=about, sample_size=max(sampled)) if sampled else ""


def silhouette_note(c: Context, about: str) -> str:
    if c.silhouette.value is None:
        return c.say("note.no_silhouette", about=about)
    return c.say("note.silhouette_without_noise", about=about) if c.n_noise else ""


def metrics_table(c: Context, caption: str, cells: Mapping[str, Any], notes: Sentences = ()) -> str:
    """`cells` shows those metrics that are neither a count nor an index."""
    rows = []
    for key, score in c.metrics.items():
        shown = int(score.value or 0) if key.startswith("n_") else score_cell(score)
        rows.append([c.word(f"metric.{key}"), cells.get(key, shown)])
    notes = [
        silhouette_note(c, "tbl-metrics"),
        estimate_note(c, "tbl-metrics", [c.silhouette]),
        *notes,
    ]
    return c.table("metrics", caption, c.header("metric", "value"), rows, notes=notes)


def scatter(
    c: Context, points: Floats, axes: Sequence[str], is_core: Flags | None, title: str | None = None
) -> Scatter:
    kinds = []
    if is_core is not None:
        kinds = [
            PointKind(c.word("figure.core"), is_core, "circle"),
            PointKind(c.word("figure.border"), ~is_core & (c.labels != NOISE), "square"),
        ]
    y_label = axes[1] if len(axes) > 1 else ""
    return Scatter(points, c.labels, c.figure_clusters, axes[0], y_label, kinds, title or "")


def axis_label(c: Context, axis: Axis) -> str:
    label = axis.name
    for step in axis.steps:
        label = c.word(f"figure.axis.{step}", name=label)
    return label


def feature_scatter(
    c: Context, caption: str, is_core: Flags | None = None, title: str | None = None
) -> Figure:
    axes = [axis_label(c, axis) for axis in c.analysis.space.axes[:2]]
    points = c.analysis.space.points[:, :2]
    return Figure(scatter(c, points, axes, is_core, title), caption)


def pca_scatter(c: Context, is_core: Flags | None = None) -> Figure | None:
    if not c.full or (projection := c.diagnostics.projection) is None:
        return None
    axes = [
        c.word("figure.component", number=number, share=percent(share))
        for number, share in enumerate(projection.explained, 1)
    ]
    return Figure(scatter(c, projection.scores, axes, is_core), "caption.pca")


def scatter_axes(c: Context) -> str:
    names = [axis.name for axis in c.analysis.space.axes]
    case = {1: "one", 2: "two"}.get(len(names), "more")
    return c.say("results.scatter", case, names=c.names(names[:2]))


@parts.text
def projection(c: Context) -> Sentences:
    if c.full and (pca := c.diagnostics.projection):
        first, second = map(percent, pca.explained)
        yield c.say("results.pca", first=first, second=second)
        if sum(pca.explained) < FAITHFUL_PROJECTION:
            yield c.say("results.pca_partial")


def sample_rows(c: Context) -> Ints:
    return np.arange(c.n_samples if c.n_samples <= SMALL_TABLE else EXCERPT_ROWS)


def sample_silhouettes(c: Context) -> list[Value]:
    widths = c.analysis.silhouette.per_sample
    return [EMPTY if widths is None else index(widths[row]) for row in sample_rows(c)]


def sample_silhouette_notes(c: Context) -> Sentences:
    labels = c.labels[sample_rows(c)]
    if c.silhouette.value is None:
        yield c.say("note.no_silhouette", about="tbl-samples")
    elif c.analysis.silhouette.per_sample is None:
        yield c.say("note.no_widths")
    else:
        if NOISE in labels:
            yield c.say("note.noise_silhouette")
        if (c.sizes[labels[labels != NOISE]] == 1).any():
            yield c.say("note.singleton_silhouette", about="tbl-samples")


@parts.text
def samples(c: Context) -> Sentences:
    shown = len(sample_rows(c))
    yield c.say("results.samples", "whole" if shown == c.n_samples else "excerpt", shown=shown)


def samples_caption(c: Context) -> str:
    return "caption.samples" if c.n_samples <= SMALL_TABLE else "caption.samples_excerpt"
