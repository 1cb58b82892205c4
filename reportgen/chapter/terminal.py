"""The short summary that a run prints."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from reportgen.chapter import verdict
from reportgen.chapter.compose import Chapter
from reportgen.chapter.context import Context
from reportgen.chapter.voice import as_typed, percent, score_cell
from reportgen.messages import Message

ADVISED_TRAPS = ("dominant_feature", "row_number", "earlier_labels", "too_many_features")
OPENED_FILES = (".html", ".docx", ".pdf", ".xlsx")


def summary_messages(chapter: Chapter, folder: Path, files: Iterable[str]) -> list[Message]:
    """What was clustered and found, what to try next, and the files to open."""
    c = chapter.context
    parameters = [
        f"{name} {as_typed(value) if isinstance(value, float) else value}"
        for name, value in c.clustering.parameters.items()
    ]
    opened = [name for name in files if "/" not in name and name.endswith(OPENED_FILES)]
    return [
        Message("summary.scope", samples=c.n_samples, features=c.n_features, parameters=parameters),
        _outcome(c),
        *chapter.method.advice(c),
        *_advice(c),
        *(Message("summary.file", path=folder / name) for name in opened),
    ]


def _outcome(c: Context) -> Message:
    outcome = Message("summary.clusters", count=c.n_clusters)
    if c.n_noise:
        share = str(percent(c.n_noise / c.n_samples))
        outcome = outcome.then(Message("summary.noise", count=c.n_noise, share=share))
    if c.silhouette.value is None:
        return outcome
    value = score_cell(c.silhouette).replace("−", "-")  # not every code page has the minus sign
    if c.silhouette.sample_size:
        return outcome.then(Message("summary.estimated_silhouette", value=value))
    return outcome.then(Message("summary.silhouette", value=value))


def _advice(c: Context) -> Iterator[Message]:
    if verdict.looks_uniform(c):
        yield Message("advice.uniform")
    for trap in c.diagnostics.traps if c.full else ():
        if trap.key in ADVISED_TRAPS:
            yield Message(f"advice.trap.{trap.key}", **trap.values)
