"""The sheets of both workbooks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from reportgen.chapter import verdict
from reportgen.chapter.context import Context
from reportgen.chapter.parts import Presentation
from reportgen.chapter.profiles import others_mean
from reportgen.data.limits import MAX_SAMPLES
from reportgen.results import NOISE, Column, Floats, Ints, Score, Table

SHEET_ROWS = MAX_SAMPLES
SHEET_COLUMNS = 16_384


def sheet(name: str, *columns: Column) -> Table:
    return Table(name, columns)


def key_values(name: str, values: Mapping[str, Any]) -> Table:
    return sheet(
        name, Column("key", "text", list(values)), Column("value", "mixed", list(values.values()))
    )


def silhouette_columns(scores: Sequence[Score]) -> Iterator[Column]:
    yield Column("silhouette", "index", [score.value for score in scores])
    if any(score.standard_error is not None for score in scores):
        yield Column("silhouette_standard_error", "number", [s.standard_error for s in scores])
        yield Column("silhouette_sample_size", "integer", [s.sample_size for s in scores])


def summary_order(c: Context) -> Ints:
    """The labels of the Summary sheet, which also index an array that has the noise last."""
    return np.arange(NOISE if c.n_noise else 0, c.n_clusters)


def result_sheets(c: Context, method: Presentation, charts: Mapping[str, str]) -> list[Table]:
    ids, space = Column(c.id_name, "text", c.dataset.ids), c.analysis.space
    return [
        Table("RawData", c.dataset.raw),
        sheet("Features", ids, *_numbers(c.dataset.feature_names, c.dataset.values)),
        sheet("ProcessedData", ids, *_numbers([axis.name for axis in space.axes], space.points)),
        labels_sheet(c, method),
        summary_sheet(c, method),
        _metrics(c),
        _parameters(c, method),
        sheet(
            "Charts",
            Column("chart", "text", list(charts)),
            Column("path", "text", list(charts.values())),
        ),
    ]


def labels_sheet(c: Context, method: Presentation) -> Table:
    own = c.analysis.method.sample_columns(c.clustering)
    columns = [
        Column("label", "integer", c.labels),
        *(Column(name, "integer", values) for name, values in own.items()),
        *method.label_columns(c),
        *_names(c, c.labels),
    ]
    widths = c.analysis.silhouette.per_sample
    if widths is not None:
        columns.append(Column("silhouette", "index", widths))
    id_name = c.id_name
    if id_name in (column.name for column in columns):
        id_name = c.word("column.id")
    return sheet("Labels", Column(id_name, "text", c.dataset.ids), *columns)


def summary_sheet(c: Context, method: Presentation) -> Table:
    order = summary_order(c)
    counts = np.append(c.sizes, c.n_noise)[order]
    return sheet(
        "Summary",
        Column("label", "integer", order),
        Column("count", "integer", counts),
        Column("share", "percent", counts / c.n_samples),
        *method.summary_columns(c),
        *_names(c, order),
    )


def _numbers(names: Sequence[str], values: Floats) -> Iterator[Column]:
    for name, column in zip(names, values.T, strict=True):
        yield Column(name, "number", column)


def _names(c: Context, labels: Ints) -> Iterator[Column]:
    if names := c.writing.cluster_names:
        yield Column("name", "text", [names.get(label) for label in labels.tolist()])


def _metrics(c: Context) -> Table:
    return sheet(
        "Metrics",
        Column("metric", "text", list(c.metrics)),
        Column("value", "mixed", [score.value for score in c.metrics.values()]),
        Column("description", "text", [_describe(c, *item) for item in c.metrics.items()]),
    )


def _describe(c: Context, key: str, score: Score) -> str:
    name = c.word(f"metric.{key}")
    if score.value is None:
        return c.word("sheet.empty_metric", name=name, reason=c.word(f"reason.{score.reason}"))
    if score.standard_error is not None:
        error = f"{score.standard_error:.2g}"
        return c.word("sheet.estimated_metric", name=name, size=score.sample_size, error=error)
    return c.word("sheet.silhouette_without_noise") if key == "silhouette" and c.n_noise else name


def _parameters(c: Context, method: Presentation) -> Table:
    settings, source = c.settings, c.dataset.source
    values = {
        "method": settings.method.name,
        **c.clustering.parameters,
        "metric": settings.preparing.metric,
        "p": settings.preparing.p if settings.preparing.metric == "minkowski" else None,
        "normalization": settings.preparing.normalization,
        **method.parameters(c),
        "seed": settings.examining.seed,
        "data": source.name,
        "sheet": source.sheet,
        "encoding": source.encoding,
        "id_column": settings.reading.id_column,
        "group": c.dataset.group_name,
        "missing": settings.reading.missing,
        "totals": settings.reading.totals,
    }
    used = {key: value for key, value in values.items() if value is not None}
    return sheet(
        "Parameters",
        Column("parameter", "text", list(used)),
        Column("value", "mixed", list(used.values())),
        Column("description", "text", [c.word(f"parameter.{key}") for key in used]),
    )


def diagnostic_sheets(c: Context, method: Presentation) -> list[Table]:
    tables = [*method.sheets(c), *_validity(c), *_description(c), *_groups(c), *_traps(c)]
    contents = sheet(
        "Contents",
        Column("sheet", "text", [table.name for table in tables]),
        Column("description", "text", [c.word(f"sheet.about.{table.name}") for table in tables]),
    )
    return [contents, *tables]


def _validity(c: Context) -> Iterator[Table]:
    found, widths = c.diagnostics, c.analysis.silhouette.per_cluster
    if stability := found.stability:
        labels = np.arange(c.n_clusters)
        name = "silhouette_estimate" if c.silhouette.sample_size else "silhouette"
        grades = [c.word(f"grade.{verdict.jaccard_grade(j)}") for j in stability.jaccard]
        yield sheet(
            "Validity",
            Column("label", "integer", labels),
            Column("count", "integer", c.sizes),
            Column(name, "index", [None] * c.n_clusters if widths is None else widths),
            Column("jaccard", "index", stability.jaccard),
            Column("stability", "text", grades),
            Column("resamples", "integer", [stability.resamples] * c.n_clusters),
            Column("n_drawn", "integer", [stability.sample_size or c.n_samples] * c.n_clusters),
            *_names(c, labels),
        )
    if test := found.uniformity:
        yield key_values("Uniformity", vars(test))


def _description(c: Context) -> Iterator[Table]:
    profiles, features = c.diagnostics.profiles, c.dataset.feature_names
    rows = slice(SHEET_ROWS // c.n_features)
    labels = np.repeat(profiles.labels[rows], c.n_features)
    statistics = {
        "mean": profiles.mean,
        "sd": profiles.sd,
        "median": profiles.median,
        "others_mean": others_mean(profiles),
        "standardized_mean": profiles.deviation,
    }
    yield sheet(
        "Profiles",
        Column("label", "integer", labels),
        Column("feature", "text", features * len(profiles.labels[rows])),
        Column("count", "integer", np.repeat(profiles.counts[rows], c.n_features)),
        *(Column(name, "number", values[rows].ravel()) for name, values in statistics.items()),
        *_names(c, labels),
    )
    eta = profiles.eta_squared
    yield sheet(
        "FeatureSummary",
        Column("feature", "text", features),
        *(
            Column(name, "number", getattr(profiles, f"overall_{name}"))
            for name in ("mean", "sd", "median", "min", "max")
        ),
        Column("eta_squared", "index", [None] * c.n_features if eta is None else eta),
    )
    if pca := c.diagnostics.projection:
        axes = [axis.name for axis in c.analysis.space.axes]
        yield sheet(
            "PCA",
            Column("component", "integer", [1, 2]),
            Column("explained", "percent", pca.explained),
            *(Column(n, "index", row) for n, row in zip(axes, pca.loadings, strict=True)),
        )


def _groups(c: Context) -> Iterator[Table]:
    if found := c.diagnostics.groups:
        counts = zip(found.groups[: SHEET_COLUMNS - 1], found.counts.T, strict=False)
        yield sheet(
            "Groups",
            Column("label", "integer", found.labels),
            *(Column(group, "integer", column) for group, column in counts),
        )
        yield key_values(
            "GroupAgreement", {"ari": found.ari.value, "ari_clustered": found.ari_clustered.value}
        )


def _traps(c: Context) -> Iterator[Table]:
    rows: list[tuple[Any, ...]] = []
    for trap in c.diagnostics.traps:
        values = dict(trap.values)
        feature = values.pop("feature", None)
        rows += [(trap.key, *pair) for pair in values.pop("pairs", ())]
        rows += [(f"{trap.key}_{name}", feature, None, value) for name, value in values.items()]
        if feature is not None and not values:
            rows.append((trap.key, feature, None, None))
    if rows:
        keys, first, second, numbers = zip(*rows[:SHEET_ROWS], strict=True)
        yield sheet(
            "DataChecks",
            Column("check", "text", keys),
            Column("feature", "text", first),
            Column("other_feature", "text", second),
            Column("value", "mixed", numbers),
        )
