"""What the cut gave: the opening summary, the results, and the caveats that apply."""

from reportgen.chapter import data, results, validity, verdict
from reportgen.chapter.context import Context
from reportgen.chapter.hierarchical.facts import fit, height, top_height, typed
from reportgen.chapter.hierarchical.linkages import stands_alone
from reportgen.chapter.parts import Figure, Parts, Sentences

parts = Parts()


@parts.text
def summary(c: Context) -> Sentences:
    yield c.say("tree.summary.scope")
    case = "one" if c.n_clusters == 1 else "many" if c.silhouette.value is None else "silhouette"
    yield c.say("tree.summary.outcome", case)
    if c.full:
        yield validity.conclusion_in_short(c, contested=stands_alone(c))
        if stands_alone(c):
            yield c.say("tree.summary.linkage")
        yield validity.sampling_in_short(c)


@parts.text
def outcome(c: Context) -> Sentences:
    yield c.say("tree.outcome", "one" if c.n_clusters == 1 else "many")
    yield from results.sizes(c)


@parts.text
def quality(c: Context) -> Sentences:
    yield c.say("results.metrics")
    if c.silhouette.value is None:
        yield c.say("tree.silhouette", c.silhouette.reason or "")
    else:
        yield c.say("tree.silhouette", "plain")
        yield from results.silhouette_reading(c)
    yield c.say("tree.cophenetic", "undefined" if fit(c).cophenetic.value is None else "value")


@parts.table
def summary_table(c: Context) -> str:
    header = c.header("label", "count", "share")
    notes = [c.largest_only("tbl-summary")]
    return c.table("summary", "caption.tree_summary", header, results.summary_rows(c), notes=notes)


@parts.table
def metrics_table(c: Context) -> str:
    return results.metrics_table(
        c, "caption.tree_metrics", {"top_height": height(c, top_height(c))}
    )


@parts.text
def scatter(c: Context) -> Sentences:
    yield results.scatter_axes(c)


@parts.figure
def scatter_figure(c: Context) -> Figure:
    return results.feature_scatter(c, "caption.tree_scatter")


@parts.figure
def pca_figure(c: Context) -> Figure | None:
    return results.pca_scatter(c)


@parts.table
def samples_table(c: Context) -> str:
    shown, widths = results.sample_rows(c), results.sample_silhouettes(c)
    rows = [[c.dataset.ids[row], c.labels[row], widths[row]] for row in shown]
    notes = results.sample_silhouette_notes(c)
    header = c.header("id", "label", "silhouette")
    return c.table("samples", results.samples_caption(c), header, rows, notes=notes)


@parts.text
def caveats(c: Context) -> Sentences:
    yield c.say("tree.caveat.always_a_tree")
    yield c.say("tree.caveat.linkage", typed(c).linkage)
    # A full report tells a chain from outliers by comparing the linkages.
    if not c.full and verdict.has_main_body(c) and typed(c).linkage == "single":
        yield c.say("tree.caveat.chained")
    yield c.say("tree.caveat.choices", "full" if c.full else "brief")


@parts.text
def reproducibility(c: Context) -> Sentences:
    yield from data.reproducibility(c, ["NumPy", "SciPy"], seeded=False)
