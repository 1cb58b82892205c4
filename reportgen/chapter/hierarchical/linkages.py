"""The other linkages on the same data."""

from collections.abc import Iterator

from reportgen.chapter import validity, verdict
from reportgen.chapter.context import Context
from reportgen.chapter.hierarchical.facts import evidence, typed
from reportgen.chapter.parts import Parts, Sentences
from reportgen.chapter.voice import capitalised, index, percent, rounded, score_cell
from reportgen.messages import Message
from reportgen.methods.hierarchical.findings import LinkageTrial

parts = Parts()

AGREEING_ARI = 0.9
LISTED_SIZES = 4


def _name(c: Context, trial: LinkageTrial) -> str:
    return c.word(f"option.linkage.{trial.linkage}")


def _sides(c: Context) -> tuple[list[LinkageTrial], list[LinkageTrial]]:
    """The other linkages that agree with the chosen one, and those that do not."""
    others = [trial for trial in evidence(c).trials if trial.linkage != typed(c).linkage]
    agrees = {trial.linkage for trial in others if float(rounded(trial.ari, 3)) >= AGREEING_ARI}
    return [t for t in others if t.linkage in agrees], [
        t for t in others if t.linkage not in agrees
    ]


def stands_alone(c: Context) -> bool:
    return c.full and not _sides(c)[0]


@parts.text
def conclusion(c: Context) -> Sentences:
    if c.full:
        alone = stands_alone(c)
        yield from validity.conclusion(c, "tree.reservation" if alone else "", contested=alone)


@parts.text
def linkages(c: Context) -> Sentences:
    if not c.full:
        return
    found = evidence(c)
    yield c.say("tree.comparison", "all" if len(found.trials) == 4 else "without_ward")
    if found.sample_size:
        yield c.say("tree.comparison_sample", sample_size=found.sample_size)
    if c.n_clusters in (1, c.n_samples):
        yield c.say("tree.agreement", "trivial")
        return
    close, apart = ([_name(c, trial) for trial in side] for side in _sides(c))
    lowest = min(trial.ari for trial in found.trials if trial.linkage != typed(c).linkage)
    case = "identical" if lowest == 1 else "all" if not apart else "some" if close else "none"
    yield c.say(
        "tree.agreement",
        case,
        finding=repr(close),
        close=c.listing(close),
        apart=c.listing(apart),
        count=len(apart),
        lowest=index(lowest),
        least=f"{AGREEING_ARI:.2f}",
    )
    for trial in found.trials:
        if trial.chained:
            yield c.say("tree.chained", share=percent(trial.sizes[0] / trial.sizes.sum()))


@parts.table
def linkages_table(c: Context) -> str | None:
    if not c.full:
        return None
    found = evidence(c)
    rows = [
        [
            capitalised(_name(c, trial)),
            c.word("format.list_separator").join(
                [*map(str, trial.sizes[:LISTED_SIZES]), *["…"] * (len(trial.sizes) > LISTED_SIZES)]
            ),
            score_cell(trial.silhouette),
            score_cell(trial.cophenetic),
            index(trial.ari),
        ]
        for trial in found.trials
    ]
    notes = [c.say("note.linkages", shown=LISTED_SIZES)]
    if any(None in (trial.silhouette.value, trial.cophenetic.value) for trial in found.trials):
        notes.append(c.say("note.undefined"))
    if found.sample_size:
        notes.append(c.say("note.linkages_sample", sample_size=found.sample_size))
    header = c.header("linkage", "sizes", "silhouette", "cophenetic", "ari")
    return c.table("linkages", "caption.linkages", header, rows, text_columns=(0, 1), notes=notes)


def advice(c: Context) -> Iterator[Message]:
    if c.n_clusters == 1:
        yield Message("advice.tree.one_cluster")
    elif c.n_clusters > c.n_samples / 2:
        yield Message("advice.tree.singletons")
    elif verdict.has_main_body(c):
        yield Message("advice.tree.main_body")
        if typed(c).linkage != "ward":
            yield Message("advice.tree.try_ward")
