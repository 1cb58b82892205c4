"""Whether to believe the clusters: stability, the test against uniform data, known groups."""

import numpy as np

from reportgen.chapter import results, verdict
from reportgen.chapter.context import Context
from reportgen.chapter.parts import Parts, Sentences
from reportgen.chapter.voice import EMPTY, index, measured, percent

parts = Parts()

TABLE_GROUPS = 6
NAMED_UNSTABLE = 4


@parts.text
def uniformity(c: Context) -> Sentences:
    if not c.full or (test := c.diagnostics.uniformity) is None:
        return
    yield c.say("validity.uniform_test", k=test.k, references=test.references)
    yield c.say("validity.uniform_choice", "clumped" if test.clumped else "uniform")
    if test.sample_size:
        yield c.say("validity.uniform_sample", sample_size=test.sample_size)
    spread = min(test.reference_low, 10 * abs(test.observed - test.reference_low)) or 0.1
    yield c.say(
        "validity.uniform_result",
        "clumped" if test.clumped else "uniform",
        observed=measured(test.observed, spread),
        lowest=measured(test.reference_low, spread),
    )


@parts.text
def stability(c: Context) -> Sentences:
    if not c.full or (found := c.diagnostics.stability) is None or c.n_clusters < 2:
        return
    yield c.say("validity.bootstrap", resamples=found.resamples)
    yield c.say("validity.refit", c.settings.method.name)
    if found.sample_size:
        yield c.say(
            "validity.bootstrap_sample", c.settings.method.name, sample_size=found.sample_size
        )
    yield c.say("validity.jaccard")
    stable = verdict.stable_clusters(c)
    drawn = found.jaccard[~np.isnan(found.jaccard)]
    others = np.flatnonzero(~stable).tolist()
    mixed = "some" if len(others) <= NAMED_UNSTABLE else "counted"
    case = "all" if stable.all() else mixed if stable.any() else "none"
    yield c.say(
        "validity.stability",
        case,
        finding=repr(others) if case == "some" else "",
        lowest=index(drawn.min(initial=1)),
        highest=index(drawn.max(initial=0)),
        count=int(stable.sum()),
        share=percent(c.sizes[stable].sum() / c.n_samples),
        others=c.clusters(others),
        rest=len(others),
    )
    if (stable & (c.sizes <= 2)).any():
        yield c.say("validity.tiny_clusters")


@parts.text
def cluster_silhouettes(c: Context) -> Sentences:
    widths = c.analysis.silhouette.per_cluster
    if not c.full or widths is None or c.silhouette.sample_size:
        return
    low, high = int(widths.argmin()), int(widths.argmax())
    lowest, highest = index(widths[low]), index(widths[high])
    equal = lowest.text == highest.text
    yield c.say(
        "validity.silhouettes",
        "equal" if equal else "range",
        finding="" if equal else repr([low, high]),
        lowest=lowest,
        highest=highest,
        lowest_name=c.cluster(low),
        highest_name=c.cluster(high),
    )
    if len(negative := np.flatnonzero(widths.round(3) < 0)):
        yield c.say(
            "validity.negative", names=c.clusters(negative), finding=repr(negative.tolist())
        )
        if verdict.stable_clusters(c)[negative].all():
            yield c.say("validity.negative_but_stable")


@parts.table
def validity_table(c: Context) -> str | None:
    if not c.full or (found := c.diagnostics.stability) is None or c.n_clusters < 2:
        return None
    widths = c.analysis.silhouette.per_cluster
    rows = [
        [
            c.label_cell(label),
            c.sizes[label],
            EMPTY if widths is None else index(widths[label]),
            index(found.jaccard[label]),
            c.word(f"grade.{verdict.jaccard_grade(found.jaccard[label])}"),
        ]
        for label in c.shown
    ]
    notes = [
        c.say("note.jaccard"),
        c.largest_only("tbl-validity"),
        results.silhouette_note(c, "tbl-validity"),
    ]
    if widths is not None and (c.sizes[c.shown] == 1).any():
        notes.append(c.say("note.singleton_silhouette", about="tbl-validity"))
    if c.silhouette.sample_size:
        notes.append(c.say("note.cluster_estimates", sample_size=c.silhouette.sample_size))
    header = c.header("label", "count", "silhouette", "jaccard", "stability")
    return c.table("validity", "caption.validity", header, rows, text_columns=(0, 4), notes=notes)


def conclusion(c: Context, reservation: str, contested: bool = False) -> Sentences:
    """`reservation` is the key of the method's own doubt, which tempers a favourable verdict."""
    yield results.judgement(c, "validity.conclusion", verdict.conclusion(c, contested))
    if reservation and verdict.shows_groups(c):
        yield c.say(reservation)


def conclusion_in_short(c: Context, contested: bool = False) -> str:
    return results.judgement(c, "summary.conclusion", verdict.conclusion(c, contested))


def sampling_in_short(c: Context) -> str:
    """Says that the checks used a sample of the rows. Where any check did, the bootstrap did."""
    found = c.diagnostics.stability
    return c.say("summary.sampled") if c.n_clusters > 1 and found and found.sample_size else ""


@parts.text
def groups(c: Context) -> Sentences:
    if not c.full or (found := c.diagnostics.groups) is None:
        return
    column = c.quoted(c.dataset.group_name or "")
    yield c.say("groups.intro", column=column, count=len(found.groups))
    if unknown := c.n_samples - int(found.counts.sum()):
        yield c.say("groups.unknown", count=unknown)
    if found.ari.value is None or len(found.groups) < 2 or len(found.labels) < 2:
        yield c.say("groups.ari", "undefined")
        return
    case = "plain" if not c.n_noise else "with_noise"
    yield c.say("groups.ari", case, ari=index(found.ari.value))
    if c.n_noise and c.n_clusters > 1 and found.ari_clustered.value is not None:
        yield c.say("groups.ari_clustered", ari=index(found.ari_clustered.value))
    yield c.say("groups.scale")


@parts.table
def groups_table(c: Context) -> str | None:
    if not c.full or (found := c.diagnostics.groups) is None:
        return None
    by_size = np.argsort(-found.counts.sum(axis=0), kind="stable")
    named = np.sort(by_size if len(by_size) <= TABLE_GROUPS else by_size[: TABLE_GROUPS - 1])
    header = [c.word("column.label"), *(found.groups[group] for group in named)]
    counts = found.counts[:, named]
    notes = [c.largest_only("tbl-groups")]
    if rest := len(by_size) - len(named):
        header.append(c.word("column.other_groups", count=rest))
        counts = np.column_stack([counts, found.counts.sum(axis=1) - counts.sum(axis=1)])
        notes.append(c.say("note.other_groups"))
    rows = [[name, *row, row.sum()] for name, row in results.rows_by_label(c, counts)]
    return c.table("groups", "caption.groups", [*header, c.word("row.total")], rows, notes=notes)
