"""One run, as the parts of its chapter see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.analysis import metrics
from reportgen.chapter.voice import Voice, as_typed, capitalised
from reportgen.config import OPTIONS, Settings, flat_values
from reportgen.outputs.figures.specs import Clusters
from reportgen.results import NOISE, Analysis, Diagnostics, Ints, Score
from reportgen.wording.values import Value

# Up to this many clusters are each described. Beyond it, only the largest few are.
ALL_CLUSTERS = 30
LARGEST_CLUSTERS = 15
# Up to this many samples, a table is small enough to give every sample by name.
SMALL_TABLE = 50


class Context(Voice):
    def __init__(self, analysis: Analysis, settings: Settings, numbers: Ints | None = None) -> None:
        super().__init__(settings.writing)
        self.settings = settings
        self.analysis = analysis
        self.dataset = analysis.dataset
        self.clustering = analysis.clustering
        self.labels = analysis.clustering.labels
        self.sizes = analysis.clustering.sizes
        self.numbers = analysis.clustering.numbers if numbers is None else np.asarray(numbers)
        self.n_samples, self.n_features = analysis.dataset.values.shape
        self.n_clusters = len(self.sizes)
        self.n_clustered = int(self.sizes.sum())
        self.n_noise = self.n_samples - self.n_clustered
        self.silhouette = analysis.silhouette.overall
        self.metrics: dict[str, Score] = metrics(analysis)
        self.full = analysis.diagnostics is not None

    @property
    def diagnostics(self) -> Diagnostics:
        assert self.analysis.diagnostics is not None, "a part for full reports ran with --brief"
        return self.analysis.diagnostics

    @cached_property
    def shown(self) -> list[int]:
        """The clusters that the chapter takes one by one."""
        if self.n_clusters <= ALL_CLUSTERS:
            return list(range(self.n_clusters))
        return sorted(np.argsort(-self.sizes, kind="stable")[:LARGEST_CLUSTERS].tolist())

    @property
    def shown_with_noise(self) -> list[int]:
        """NOISE is also the last row of an array by cluster, so these serve as indices."""
        return [*self.shown, NOISE] if self.n_noise else self.shown

    @cached_property
    def level_features(self) -> list[str]:
        """Features that vary between the clusters but within none, as rating items may."""
        if self.n_clusters < 2:
            return []
        rows = np.flatnonzero(self.labels != NOISE)
        member = np.empty(self.n_clusters, np.int64)
        member[self.labels[rows]] = rows
        fellows = member[self.labels[rows]]
        return [
            name
            for name, column in zip(self.dataset.feature_names, self.dataset.values.T, strict=True)
            if (column[member] != column[member[0]]).any()
            and np.array_equal(column[rows], column[fellows])
        ]

    @property
    def n_hidden(self) -> int:
        return self.n_clusters - len(self.shown)

    def largest_only(self, about: str) -> str:
        """The note under a table or figure that leaves clusters out."""
        if not self.n_hidden:
            return ""
        return self.say("note.largest_only", about=about, shown=len(self.shown))

    def cluster(self, label: int) -> str:
        return self.cluster_name(label, self.writing.cluster_names)

    def clusters(self, labels: Sequence[int] | Ints, limit: int = 8) -> str:
        return self.listing([self.cluster(int(label)) for label in labels[: limit + 1]], limit)

    def label_cell(self, label: int) -> str:
        """A cluster under the heading "label": its number, then what it is called."""
        name = self.cluster(NOISE) if label == NOISE else self.writing.cluster_names.get(label)
        number = str(label).replace("-", "−")
        return self.word("format.named_label", label=number, name=name) if name else number

    @cached_property
    def figure_clusters(self) -> Clusters:
        labels = range(self.n_clusters)
        return Clusters(
            labels, [self.cluster(label) for label in labels], self.word("figure.noise")
        )

    @property
    def id_name(self) -> str:
        return self.dataset.id_name or self.word("column.id")

    def members(self, label: int) -> list[str]:
        return [self.dataset.ids[row] for row in np.flatnonzero(self.labels == label).tolist()]

    def option(self, name: str) -> Value:
        """A choice such as the metric: it prints in words, and compares as typed."""
        choice = flat_values(self.settings)[name]
        return Value(choice, self.word(f"option.{name}.{choice}"))

    def parameters_table(self, caption: str, own: Sequence[tuple[str, Any, str]]) -> str:
        """The method's parameters, each with its value and origin, then the shared ones."""
        rows = list(own)
        for name in ("metric", "normalization"):
            is_default = self.option(name) == OPTIONS[name].default
            rows.append((name, self.option(name), "default" if is_default else "given"))
        if self.settings.preparing.metric == "minkowski":
            origin = "default" if self.settings.preparing.p == OPTIONS["p"].default else "given"
            rows.insert(-1, ("p", as_typed(self.settings.preparing.p), origin))
        cells = [
            [self.word(f"parameter.{name}"), capitalised(value), self.word(f"origin.{origin}")]
            for name, value, origin in rows
        ]
        header = self.header("parameter", "setting", "origin")
        return self.table("parameters", caption, header, cells, text_columns=(0, 1, 2))
