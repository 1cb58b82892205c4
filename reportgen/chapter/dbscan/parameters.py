"""The method paragraph, and where eps and min_samples came from."""

from reportgen.chapter import verdict
from reportgen.chapter.context import Context
from reportgen.chapter.dbscan.facts import evidence, fit, typed
from reportgen.chapter.parts import Figure, Parts, Sentences
from reportgen.chapter.voice import as_typed
from reportgen.methods.dbscan import Dbscan
from reportgen.methods.dbscan.eps_choice import MIN_CLUSTER_SHARE, REFERENCE_MIN_SAMPLES
from reportgen.methods.dbscan.findings import EpsChoice
from reportgen.outputs.figures.specs import Level, SortedCurve

parts = Parts()


@parts.text
def method(c: Context) -> Sentences:
    settings = c.settings
    unused = any(note.key == "unused_columns" for note in c.dataset.notes)
    chosen = unused or settings.reading.id_column or settings.reading.group
    scaled = "unscaled" if settings.preparing.normalization == "none" else "scaled"
    yield c.say("dbscan.method.intro")
    yield c.say("dbscan.method.features", f"{'chosen' if chosen else 'all'}_{scaled}")
    yield c.say("dbscan.method.neighbourhoods")
    yield c.say("dbscan.method.clusters")
    yield c.say("dbscan.method.outputs", "no_silhouette" if c.silhouette.value is None else "all")
    yield c.say("dbscan.method.program", fit(c).computed_by)


def _origin(value: object, default: object) -> str:
    return "auto" if value == "auto" else "default" if value == default else "given"


def _eps_origin(c: Context) -> str:
    choice = fit(c).choice
    if choice and not choice.found_structure:
        return "default" if fit(c).min_samples > c.n_samples else "fallback"
    return _origin(typed(c).eps, Dbscan.eps)


def _eps_case(c: Context) -> str:
    origin, choice = _eps_origin(c), fit(c).choice
    if not choice or choice.found_structure:
        return origin
    if choice.reference_size is None:
        return "no_curve" if origin == "default" else "too_few"
    return _failure(c, "fallback")


def _failure(c: Context, no_structure: str) -> str:
    """The rule can miss real clusters, such as very small ones, which the verdict then affirms."""
    return "unmatched" if verdict.shows_groups(c) else no_structure


def _min_samples_origin(c: Context) -> str:
    if typed(c).min_samples == "auto" and fit(c).min_samples != 2 * c.n_features:
        return "capped"
    return _origin(typed(c).min_samples, Dbscan.min_samples)


@parts.text
def parameters(c: Context) -> Sentences:
    yield c.say("parameters.intro")
    origin = _min_samples_origin(c)
    yield c.say("dbscan.min_samples", origin)
    if c.full and origin in ("default", "given"):
        case = "same" if fit(c).min_samples == 2 * c.n_features else "other"
        yield c.say("dbscan.min_samples_rule", case, twice=2 * c.n_features)
    if fit(c).min_samples == 1:
        yield c.say("dbscan.min_samples_extreme", "one")
    elif fit(c).min_samples > c.n_samples:
        yield c.say("dbscan.min_samples_extreme", "above_rows")
    if choice := fit(c).choice:
        yield from _rule(c, choice)
    yield c.say("dbscan.eps", _eps_case(c))


def _rule(c: Context, choice: EpsChoice) -> Sentences:
    if (size := choice.reference_size) is None:
        return
    yield c.say("dbscan.eps_rule", "used" if fit(c).choice else "reference")
    by_share = size == round(MIN_CLUSTER_SHARE * (choice.sample_size or c.n_samples))
    yield c.say("dbscan.eps_rule_size", "share" if by_share else "floor", size=size)
    if size > min(REFERENCE_MIN_SAMPLES):
        yield c.say("dbscan.eps_rule_runs")
    if choice.sample_size:
        yield c.say("dbscan.eps_rule_sample", sample_size=choice.sample_size)


@parts.table
def parameters_table(c: Context) -> str:
    rows = [
        ("eps", as_typed(fit(c).eps), _eps_origin(c)),
        ("min_samples", fit(c).min_samples, _min_samples_origin(c)),
    ]
    return c.parameters_table("caption.dbscan_parameters", rows)


@parts.text
def k_distance(c: Context) -> Sentences:
    if not c.full:
        return
    if evidence(c).k_distances is not None:
        yield c.say("dbscan.k_distance", k=fit(c).min_samples - 1)
        n_core = fit(c).is_core.sum()
        yield c.say(
            "dbscan.k_distance_line",
            "none" if not n_core else "all" if n_core == c.n_samples else "some",
        )
    suggestion = evidence(c).suggestion
    if suggestion and not fit(c).choice and suggestion.reference_size:
        yield from _rule(c, suggestion)
        eps = fit(c).eps
        case = "same" if eps == suggestion.eps else "above" if eps > suggestion.eps else "below"
        yield c.say(
            "dbscan.suggestion",
            case if suggestion.found_structure else _failure(c, "none"),
            suggested=as_typed(suggestion.eps),
        )


@parts.figure
def k_distance_figure(c: Context) -> Figure | None:
    if not c.full or (distances := evidence(c).k_distances) is None:
        return None
    eps, suggestion = fit(c).eps, evidence(c).suggestion
    levels = [Level(eps, c.word("figure.eps_used", value=as_typed(eps)))]
    if suggestion and suggestion.found_structure and suggestion.eps != eps:
        name = c.word("figure.eps_suggested", value=as_typed(suggestion.eps))
        levels.append(Level(suggestion.eps, name))
    spec = SortedCurve(
        distances,
        levels,
        c.word("figure.rank"),
        c.word("figure.k_distance", k=fit(c).min_samples - 1),
    )
    return Figure(spec, "caption.k_distance")
