"""The data section, the caveats about the data, and the reproducibility statement."""

import platform
from collections.abc import Iterable
from importlib.metadata import version
from itertools import accumulate

from reportgen import __version__
from reportgen.chapter.context import Context
from reportgen.chapter.parts import Parts, Sentences
from reportgen.chapter.voice import index, percent
from reportgen.results import Finding

parts = Parts()

LISTED_CHARACTERS = 400  # of feature names: about a third of a page


def feature_list(c: Context) -> str:
    names = c.dataset.feature_names
    fitting = sum(length <= LISTED_CHARACTERS for length in accumulate(len(n) + 2 for n in names))
    return c.listing([*map(c.feature, names)], max(fitting, 3))


@parts.text
def data(c: Context) -> Sentences:
    sheet = c.dataset.source.sheet
    yield c.say("data.source", "sheet" if sheet else "file", sheet=c.quoted(sheet or ""))
    for note in c.dataset.notes:
        yield _cleaning(c, note)
    yield c.say("data.size")
    numbered = any(note.key == "row_numbers" for note in c.dataset.notes)
    case = "row_numbers" if numbered else "named" if c.dataset.id_name else "unnamed"
    yield c.say("data.ids", case, column=c.quoted(c.id_name))
    if c.dataset.group_name is not None:
        yield c.say("data.group", column=c.quoted(c.dataset.group_name))


def _cleaning(c: Context, note: Finding) -> str:
    """Title lines and empty rows have no sentence: they do not bear on the result."""
    slot, values = f"data.{note.key}", note.values
    match note.key:
        case "dropped_missing" | "empty_columns":
            return c.say(slot, count=values["count"])
        case "dropped_totals" | "kept_totals":
            return c.say(slot, count=values["count"], names=c.names(values["ids"], 5))
        case "unused_columns" | "percent_columns":
            return c.say(slot, count=len(values["names"]), names=c.names(values["names"], 8))
        case "filled":
            return c.say(
                slot,
                values["strategy"],
                cells=values["cells"],
                rows=values["rows"],
                names=c.names(values["features"], 8),
            )
    return ""


@parts.text
def scaling(c: Context) -> Sentences:
    yield c.say("data.matrix")
    yield c.say("data.scaling", c.settings.preparing.normalization)


@parts.text
def scaling_symbols(c: Context) -> Sentences:
    if c.settings.preparing.normalization != "none":
        yield c.say("data.symbols", c.settings.preparing.normalization)


@parts.text
def data_caveats(c: Context) -> Sentences:
    traps = c.diagnostics.traps if c.full else ()
    dominated = any(trap.key == "dominant_feature" for trap in traps)
    if c.settings.preparing.normalization == "none" and c.n_features > 1 and not dominated:
        yield c.say("caveat.unscaled")
    for note in c.dataset.notes:
        if note.key in ("filled", "dropped_missing", "kept_totals"):
            yield c.say(f"caveat.{note.key}")
    for trap in traps:
        yield _trap(c, trap)


def _trap(c: Context, trap: Finding) -> str:
    values = dict(trap.values)
    finding = str(values.get("feature", ""))
    if "feature" in values:
        values["feature"] = c.quoted(values["feature"])
    if "share" in values:
        values["share"] = percent(values["share"])
    if pairs := values.pop("pairs", None):
        first, second, r = pairs[0]
        values |= {"first": c.quoted(first), "second": c.quoted(second), "r": index(r)}
        case = "one" if len(pairs) == 1 else "several"
        return c.say(
            f"trap.{trap.key}", case, finding=repr([first, second]), count=len(pairs), **values
        )
    return c.say(f"trap.{trap.key}", finding=finding, **values)


def reproducibility(c: Context, libraries: Iterable[str], seeded: bool) -> Sentences:
    software = [
        f"reportgen {__version__}",
        f"Python {platform.python_version()}",
        *(f"{name} {version(name)}" for name in libraries),
    ]
    yield c.say("reproducibility.software", software=c.listing(software))
    if c.full or seeded or c.silhouette.sample_size:
        yield c.say("reproducibility.seed")
    yield c.say("reproducibility.workbooks", "full" if c.full else "brief")
    yield c.say("reproducibility.script")
