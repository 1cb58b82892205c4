"""The frozen values that pass between layers. They hold no language, path or clock.

What one diagnostic finds is declared beside it, in `analysis/`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from reportgen.messages import Message

if TYPE_CHECKING:
    from reportgen.analysis.auto import MethodChoice
    from reportgen.analysis.comparison import MethodComparison
    from reportgen.analysis.components import Components
    from reportgen.analysis.descriptors import Description
    from reportgen.analysis.gaps import Gaps, Verdict
    from reportgen.analysis.groups import GroupComparison
    from reportgen.analysis.hot_spots import HotSpot
    from reportgen.analysis.levels import Levels
    from reportgen.analysis.movement import Movement
    from reportgen.analysis.profiles import Profiles
    from reportgen.analysis.projection import Projection
    from reportgen.analysis.stability import Stability
    from reportgen.geometry.dispersion import Dispersion
    from reportgen.methods import AnyMethod

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

NOISE = -1


@dataclass(frozen=True)
class Score:
    """A value, or the reason there is none, so that the report can say why."""

    value: float | None
    reason: str | None = None
    sample_size: int | None = None  # set where the value is estimated from a sample
    standard_error: float | None = None


@dataclass(frozen=True)
class Finding:
    """Something that is true of this run: a key and its values, but no words."""

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)


Kind = Literal["text", "integer", "index", "percent", "number", "mixed"]


@dataclass(frozen=True)
class Column:
    """`index` shows three decimals and `percent` one; None and NaN are empty cells.

    A `mixed` column holds text, numbers and dates, each kept as it is.
    """

    name: str
    kind: Kind
    values: Sequence[Any] | NDArray[Any]


@dataclass(frozen=True)
class Table:
    """One sheet of a workbook."""

    name: str
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Source:
    """The input file, and how it was read."""

    name: str
    content: bytes
    sheet: str | None = None
    encoding: str | None = None
    # The rest is what a script needs to get the same samples. Positions count from 0.
    format: Literal["text", "workbook"] = "text"
    delimiter: str = ","
    rows: range = range(0)  # of the table, without its header and footnotes
    has_empty_rows: bool = False
    total_rows: tuple[int, ...] = ()  # those that were dropped
    id_column: int | None = None  # None for row numbers
    ids_are_stored: bool = True  # False where a cell's format decides how its ID reads
    feature_columns: tuple[int, ...] = ()
    used_columns: tuple[int, ...] = ()  # all that play a part: IDs, features, --group, --where...
    period_column: int | None = None
    # For each column of --where, the stored values of the rows that were kept.
    where: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    merged_labels: tuple[tuple[int, range], ...] = ()  # a column, and rows that share one cell
    missing_codes: Mapping[int, tuple[float, ...]] = field(default_factory=dict)  # by column
    has_null_fixes: bool = False  # coordinates of (0, 0) were dropped as blanks
    missing_marks: tuple[str, ...] = ()  # the texts that stood for a missing value
    respelling: Mapping[str, str] = field(default_factory=dict)  # of characters, before float()


@dataclass(frozen=True)
class Categories:
    """A --describe column of text, or of a few whole numbers that code for categories."""

    name: str
    levels: tuple[str, ...]  # in natural order; each occurs
    codes: Ints  # each sample's place in `levels`, or −1 for a blank


@dataclass(frozen=True)
class Measurements:
    """A --describe column of numbers."""

    name: str
    values: Floats  # one for each sample; NaN for a blank


@dataclass(frozen=True)
class Panel:
    """The rows of a table that follows units, such as provinces, over two or more periods.

    No unit has a period twice, and a unit may lack some. Under `track` each row is a sample, with
    an ID such as "北京 (2020)". Under `mean` each unit is one: the average of its rows.
    """

    mode: str  # "track" or "mean"
    period_name: str
    units: tuple[str, ...]  # in the order of the file
    periods: tuple[str, ...]  # the earliest first
    unit_of_row: Ints  # places in `units`
    period_of_row: Ints  # places in `periods`

    @property
    def periods_per_unit(self) -> Ints:
        return np.bincount(self.unit_of_row)

    @property
    def is_balanced(self) -> bool:
        return len(self.unit_of_row) == len(self.units) * len(self.periods)

    @property
    def fullest_period(self) -> int:
        """The place of the period with the most units; of several, the latest."""
        counts = np.bincount(self.period_of_row)
        return int(np.flatnonzero(counts == counts.max())[-1])


@dataclass(frozen=True)
class Dataset:
    """The checked samples.

    Besides what was skipped, dropped or filled, `notes` may hold these findings:

    | Key                | Values                    | Says                                        |
    |--------------------|---------------------------|---------------------------------------------|
    | `where`            | conditions, kept, total   | Each (column, its values), and rows counted |
    | `missing_codes`    | codes, cells              | Numbers that were read as blanks            |
    | `null_fixes`       | count                     | (0, 0) rows, among those `dropped_missing`  |
    | `latest_values`    | names                     | Under `mean`, categories that changed       |
    | `coded_categories` | names                     | Features that look like codes for a class   |
    | `coordinates`      | lon, lat                  | Features that look like coordinates         |

    In a panel, `dropped_missing` and `filled` count its rows, before any averaging.
    """

    source: Source
    raw: tuple[Column, ...]  # the table as read: every column, and the rows later dropped too
    id_name: str | None  # None where the header is blank or the IDs are row numbers
    ids: Sequence[str]
    feature_names: tuple[str, ...]
    values: Floats  # samples × features, finite, unscaled
    group_name: str | None = None
    groups: Sequence[str] | None = None  # "" where a sample's group is unknown
    notes: tuple[Finding, ...] = ()
    descriptors: tuple[Categories | Measurements, ...] = ()  # the --describe columns
    panel: Panel | None = None
    are_coordinates: bool = False  # the features are longitude, then latitude, in degrees

    @property
    def has_independent_rows(self) -> bool:
        """Whether a test may take them so. A unit's years, or neighbouring places, are not."""
        return not self.are_coordinates and self.tracked is None

    @property
    def tracked(self) -> Panel | None:
        """The panel, if each of its rows is a sample."""
        return self.panel if self.panel and self.panel.mode == "track" else None


@dataclass(frozen=True)
class Axis:
    """One column of a `Space`."""

    name: str  # a feature's name, or one that a step gave
    steps: tuple[str, ...] = ()  # the names of the steps that have changed it since

    def after(self, step: str) -> "Axis":
        return Axis(self.name, (*self.steps, step))


class Step(Protocol):
    """One fitted step in preparing the features."""

    @property
    def name(self) -> str: ...

    def apply(self, values: Floats) -> Floats: ...

    def axes(self, axes: Sequence[Axis]) -> tuple[Axis, ...]:
        """The columns that it gives, for those that it takes."""

    def carry(self, error: Floats) -> Floats:
        """The rounding error of each column that it gives, for that of each that it takes."""


@dataclass(frozen=True)
class Space:
    """The samples as they are clustered, and the distance between them."""

    points: Floats  # samples × axes
    axes: tuple[Axis, ...]
    steps: tuple[Step, ...]  # those that made the points from the features
    order: float  # of the Minkowski distance: 1 is Manhattan, 2 Euclidean, inf Chebyshev
    resolution: float  # the greatest rounding error in a coordinate
    # The points are places on a sphere, and the user's distances are metres along the ground.
    on_ground: bool = False

    def place(self, values: Floats) -> Floats:
        """The points of other samples, from their features."""
        for step in self.steps:
            values = step.apply(values)
        return values


Details = TypeVar("Details")


@dataclass(frozen=True)
class Clustering(Generic[Details]):
    labels: Ints  # clusters are numbered from 0
    parameters: Mapping[str, float | int | str]  # the method's own options, as resolved
    details: Details  # the method's own type

    @property
    def n_clusters(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.labels[self.labels != NOISE], minlength=self.n_clusters)

    @property
    def numbers(self) -> Ints:
        """By label, the number that readers see: from 1, the largest cluster first."""
        largest_first = np.argsort(-self.sizes, kind="stable")
        return np.argsort(largest_first) + 1

    @property
    def n_noise(self) -> int:
        return int(np.count_nonzero(self.labels == NOISE))


@dataclass(frozen=True)
class Resampler:
    """How a method clusters a bootstrap resample again, with the parameters of the reported fit."""

    rows: Ints  # the rows to draw from: all of them, or a seeded sample of a large table
    resamples: int
    # Takes how often each of `rows` was drawn; gives a label for each, read only where drawn.
    recluster: Callable[[Ints], Ints]
    is_quick: bool = True  # a small table can afford several times as many resamples
    suits_threads: bool = False  # `recluster` may run in several at once, and gains by it


@dataclass(frozen=True)
class Assignment:
    """The clusters of new samples."""

    labels: Ints
    columns: tuple[Column, ...]  # the method's own, such as each sample's distance
    remarks: tuple[Message, ...] = ()  # for the terminal


@dataclass(frozen=True)
class Silhouette:
    """Reasons for no value: `no_clusters`, `one_cluster`, `only_singletons`."""

    overall: Score
    per_cluster: Floats | None = None
    per_sample: Floats | None = None  # by row, NaN for noise; None where `overall` is an estimate


@dataclass(frozen=True)
class Diagnostics:
    profiles: "Profiles"
    projection: "Projection | None"  # None up to two features, and where they are components
    groups: "GroupComparison | None"
    levels: "Levels | None"
    gaps: "Gaps"
    traps: tuple[Finding, ...]
    # These come from further fits, and so are None too while an analysis is unfinished.
    evidence: Any = None  # the method's own type
    stability: "Stability | None" = None  # None without clusters
    comparison: "MethodComparison | None" = None  # None for coordinates, and for a tiny table


@dataclass(frozen=True)
class Analysis:
    dataset: Dataset
    space: Space
    method: "AnyMethod"  # the one that was fitted, with its parameters as typed
    clustering: Clustering[Any]
    silhouette: Silhouette
    dispersion: "Dispersion | None"  # None for coordinates
    diagnostics: Diagnostics | None = None  # None with --brief
    choice: "MethodChoice | None" = None  # with --method auto
    components: "Components | None" = None  # with --pca
    descriptions: tuple["Description", ...] = ()  # of the --describe columns
    movement: "Movement | None" = None  # of a tracked panel
    hot_spots: tuple["HotSpot", ...] = ()  # by label, for coordinates

    @property
    def verdict(self) -> "Verdict | None":
        """Whether a gap in density was shown between clusters. None with --brief."""
        return self.diagnostics.gaps.verdict if self.diagnostics else None
