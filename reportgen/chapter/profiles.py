"""What each cluster is: a sentence for each, the table of means and medians, and the figure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.chapter.context import SMALL_TABLE, Context
from reportgen.chapter.parts import Figure, Parts, Sentences
from reportgen.chapter.voice import index, measured, percent
from reportgen.outputs.figures.specs import Heatmap
from reportgen.results import NOISE, Floats, Ints, Profiles
from reportgen.wording.values import Markdown

parts = Parts()

# A mean sets a cluster apart when it is this many overall SDs from the other samples' mean.
APART = 0.5
# Failing that, its spread does, when the ratio of its SD to the overall one is outside these.
SPREAD_RATIOS = (0.75, 1.2)
NAMED_FEATURES = 3
RANKED_FEATURES = 5
NO_EFFECT = 0.01  # below this η², a ranking of the features would be one of rounding errors
TABLE_CELLS = 100  # groups × features
TABLE_CHARACTERS = 64  # what the page's width leaves for the values in a row
PANEL_COST = 14  # a further table is worth avoiding at the price of this many rows
FIGURE_FEATURES = 20


def others_mean(profiles: Profiles) -> Floats:
    """For each row of the profiles, the mean of all samples outside it."""
    total = profiles.counts.sum()
    # Summed from both sides: taking a large group from the overall mean would cost digits, and
    # of two groups, each would then quote the other's mean rounded differently.
    terms = np.pad(profiles.mean * (profiles.counts / total)[:, None], ((1, 1), (0, 0)))
    outside = terms.cumsum(axis=0)[:-2] + terms[::-1].cumsum(axis=0)[::-1][2:]
    share = (total - profiles.counts) / total
    return outside / np.where(share, share, np.nan)[:, None]


def _compares(c: Context) -> bool:
    return c.full and len(c.diagnostics.profiles.labels) > 1


def _leading_features(c: Context, count: int) -> Ints:
    """Up to `count` features that differ most between the groups, in the table's order."""
    profiles = c.diagnostics.profiles
    weight = profiles.eta_squared
    if weight is None:
        weight = np.abs(profiles.deviation).max(axis=0) * _compares(c)
    return np.sort(np.argsort(-np.nan_to_num(weight), kind="stable")[:count])


@parts.text
def profile(c: Context) -> Sentences:
    if not c.full:
        return
    references = [f"[@tbl-{name}]" for name, _ in _panels(c)]
    case = "overall" if not _compares(c) else "with_noise" if c.n_noise else "groups"
    yield c.say("profile.intro", case, tables=Markdown(c.listing(references)))
    if _compares(c):
        yield c.say("profile.rule", apart=str(APART), named=NAMED_FEATURES)
    if c.n_hidden:
        yield c.say("profile.largest_only", shown=len(c.shown))


@parts.text
def each_cluster(c: Context) -> Sentences:
    if _compares(c):
        yield "\n\n".join(c.paragraph(_describe(c, label)) for label in c.shown_with_noise)


def _describe(c: Context, label: int) -> Sentences:
    profiles = c.diagnostics.profiles
    size = int(profiles.counts[label])
    group, about = ("noise", None) if label == NOISE else ("cluster", label)
    members = c.members(label) if c.n_samples <= SMALL_TABLE else []
    yield c.say(
        f"profile.{group}",
        "members" if members else "size",
        about=about,
        finding=repr([c.writing.cluster_names.get(label), sorted(members)]),
        name=c.cluster(label),
        count=size,
        share=percent(size / c.n_samples),
        members=c.listing(members),
    )
    case, high, low = _traits(c, label)
    describe = _with_spread if case in ("wide", "narrow") else _with_mean
    features = c.dataset.feature_names
    yield c.say(
        "profile.traits",
        case,
        about=label,
        # Another set of features is another finding, though the wording is the same.
        finding=repr([sorted(features[j] for j in side) for side in (high, low)]),
        high=c.listing([describe(c, label, j) for j in high]),
        low=c.listing([describe(c, label, j) for j in low]),
        count=len(high) + len(low),
        apart=str(APART),
    )
    if label == NOISE and size > 1:
        yield c.say("profile.noise_is_mixed")


def _traits(c: Context, label: int) -> tuple[str, list[int], list[int]]:
    """The phrase's case, the features that are higher or wider, and those lower or narrower."""
    profiles = c.diagnostics.profiles
    gap = profiles.deviation[label] * c.n_samples / (c.n_samples - profiles.counts[label])
    leading = np.argsort(-np.abs(gap).round(9), kind="stable")[:NAMED_FEATURES].tolist()
    high = [j for j in leading if gap[j] >= APART]
    low = [j for j in leading if gap[j] <= -APART]
    if high or low:
        return "both" if high and low else "high" if high else "low", high, low
    ratio = profiles.sd[label] / profiles.overall_sd
    wide = [j for j in np.argsort(-ratio).tolist() if ratio[j] >= SPREAD_RATIOS[1]]
    narrow = [j for j in np.argsort(ratio).tolist() if ratio[j] <= SPREAD_RATIOS[0]]
    if len(narrow) > len(wide):
        return "narrow", [], narrow[:NAMED_FEATURES]
    return "wide" if wide else "none", wide[:NAMED_FEATURES], []


def _with_mean(c: Context, label: int, feature: int) -> str:
    profiles = c.diagnostics.profiles
    return _against(c, feature, profiles.mean[label], others_mean(profiles)[label])


def _with_spread(c: Context, label: int, feature: int) -> str:
    profiles = c.diagnostics.profiles
    return _against(c, feature, profiles.sd[label], profiles.overall_sd)


def _against(c: Context, feature: int, own: Floats, other: Floats) -> str:
    spread = c.diagnostics.profiles.overall_sd[feature]
    return c.word(
        "format.against",
        name=c.feature(c.dataset.feature_names[feature]),
        own=measured(own[feature], spread),
        other=measured(other[feature], spread),
    )


@parts.text
def effect_sizes(c: Context) -> Sentences:
    if not c.full or (eta := c.diagnostics.profiles.eta_squared) is None:
        return
    ranked = [j for j in np.argsort(-eta, kind="stable") if not np.isnan(eta[j])]
    without_noise = c.say("profile.effects_without_noise") if c.n_noise else ""
    if ranked and eta[ranked[0]] < NO_EFFECT:
        yield c.say("profile.effects", "none", bound=str(NO_EFFECT))
        yield without_noise
    elif len(ranked) > 1 and c.n_clustered > c.n_clusters:
        names = [c.dataset.feature_names[j] for j in ranked[:RANKED_FEATURES]]
        items = [
            c.word("format.with_value", name=c.feature(name), value=index(eta[j]))
            for name, j in zip(names, ranked, strict=False)
        ]
        case = "all" if len(items) == c.n_features else "leading"
        yield c.say(
            "profile.effects", case, finding=repr(names), ranking=c.listing(items), shown=len(items)
        )
        yield without_noise
        yield c.say("profile.effects_only_rank")
    yield c.say("profile.no_tests")


@dataclass(frozen=True)
class _Panel:
    corner: str
    row_names: Sequence[str]
    column_names: Sequence[str]
    cells: Sequence[Sequence[tuple[str, str]]]  # mean ± SD, and the median


def _table_features(c: Context) -> Ints:
    return _leading_features(c, min(max(4, TABLE_CELLS // (len(c.shown_with_noise) + 1)), 20))


def _panels(c: Context) -> list[tuple[str, _Panel]]:
    """The profile table, turned whichever way takes fewer rows, and split to fit the page."""
    profiles, features = c.diagnostics.profiles, _table_features(c)
    labels = c.shown_with_noise if _compares(c) else []
    statistics = [(profiles.mean[k], profiles.sd[k], profiles.median[k]) for k in labels]
    statistics.append((profiles.overall_mean, profiles.overall_sd, profiles.overall_median))
    cells = [
        [_cell(mean[j], sd[j], median[j], profiles.overall_sd[j]) for j in features]
        for mean, sd, median in statistics
    ]
    corner = "cluster"
    rows = [*map(c.cluster, labels), c.word("row.all_samples")]
    columns = [c.dataset.feature_names[j] for j in features]
    longest = max(len(cell[0]) for row in cells for cell in row)
    width = min(max(TABLE_CHARACTERS // (longest + 1), 2), 5)

    def height(rows: Sequence[str], columns: Sequence[str]) -> int:
        return math.ceil(len(columns) / width) * (2 * len(rows) + PANEL_COST)

    if height(columns, rows) <= height(rows, columns):
        corner, rows, columns = "feature", columns, rows
        cells = [list(column) for column in zip(*cells, strict=True)]
    spans = np.array_split(np.arange(len(columns)), math.ceil(len(columns) / width))
    return [
        (
            "profile" if number == 1 else f"profile-{number}",
            _Panel(corner, rows, [columns[i] for i in span], [[r[i] for i in span] for r in cells]),
        )
        for number, span in enumerate(spans, 1)
    ]


def _cell(mean: float, sd: float, median: float, spread: float) -> tuple[str, str]:
    deviation = "" if np.isnan(sd) else f" ± {measured(sd, spread)}"
    return f"{measured(mean, spread)}{deviation}", str(measured(median, spread))


@parts.table
def profile_table(c: Context) -> str | None:
    if not c.full:
        return None
    panels = _panels(c)
    caption = "caption.profile" if _compares(c) else "caption.overall"
    statistics = c.word("row.mean_sd"), c.word("row.median")
    tables = []
    for number, (name, panel) in enumerate(panels, 1):
        rows = [
            [row_name if line == 0 else "", statistics[line], *(cell[line] for cell in cells)]
            for row_name, cells in zip(panel.row_names, panel.cells, strict=True)
            for line in (0, 1)
        ]
        tables.append(
            c.table(
                name,
                caption if len(panels) == 1 else f"{caption}_part",
                [*c.header(panel.corner, "statistic"), *panel.column_names],
                rows,
                text_columns=(0, 1),
                notes=_table_notes(c) if number == len(panels) else (),
                part=number,
                parts=len(panels),
            )
        )
    return "\n\n".join(tables)


def _table_notes(c: Context) -> Sentences:
    counts = c.diagnostics.profiles.counts[c.shown_with_noise]
    yield c.say("note.sample_sd", "singletons" if (counts == 1).any() else "plain")
    yield c.largest_only("tbl-profile")
    yield _fewer_features(c, "tbl-profile", len(_table_features(c)))


def _fewer_features(c: Context, about: str, shown: int) -> str:
    if shown == c.n_features:
        return ""
    return c.say("note.features", "leading" if _compares(c) else "first", about=about, shown=shown)


@parts.figure
def profile_figure(c: Context) -> Figure | None:
    if not _compares(c):
        return None
    features = _leading_features(c, FIGURE_FEATURES)
    values = c.diagnostics.profiles.deviation[c.shown_with_noise][:, features]
    rows = [c.cluster(label) for label in c.shown_with_noise]
    columns = [c.dataset.feature_names[j] for j in features]
    if len(columns) > max(len(rows), 8):
        values, rows, columns = values.T, columns, rows
    spec = Heatmap(
        values,
        [[str(measured(value, 1)) for value in row] for row in values],
        rows,
        columns,
        "",
        "",
        c.word("figure.deviation"),
        diverging=True,
    )
    notes = [c.largest_only("fig-profile"), _fewer_features(c, "fig-profile", len(features))]
    return Figure(spec, "caption.profile_figure", notes)
