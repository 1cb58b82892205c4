"""Flags the student's own words about one cluster, once that cluster's values have changed.

Sentences and rows go by a cluster's number, which another result may give to other samples. The
values are then right, but a description or a name that the student put beside them may not be.
"""

import re
from collections import defaultdict

from reportgen.refresh.anchors import Anchor
from reportgen.refresh.comments import Words
from reportgen.refresh.job import Job
from reportgen.refresh.keyed_tables import Row, read_tables
from reportgen.refresh.names import Kind, digest, squeezed
from reportgen.refresh.ooxml import Element, leaves_in, plain_text

_SPOT = "0003"  # of the comment on a cluster's paragraph
_ANY_LABEL, _ANY_NAME = 987654321, "ANYNAME"


class Clusters:
    """Made before the first edit, to see where the student has written."""

    def __init__(self, job: Job, words: Words) -> None:
        self._job = job
        self._name = _name_pattern(words)
        self._label_heading = words("column.label")
        # Where to comment, the comment's spot, the block, and the new result's text for it.
        self._places: list[tuple[Anchor, str, Element, str]] = []
        self._find_paragraphs()
        self._find_rows()

    def flag(self) -> None:
        job = self._job
        for anchor, spot, block, text in self._places:
            if block in job.comments.with_new_finding:
                continue
            is_changed = any(map(job.track.is_new, leaves_in(block)))
            if is_changed or job.comments.was_made(anchor.name.slot, spot):
                job.comments.ask(anchor, "cluster_changed", spot, text=text)

    def _find_paragraphs(self) -> None:
        fresh: dict[Element, list[Anchor]] = defaultdict(list)
        for sentence in self._job.fresh.of(Kind.SENTENCE):
            fresh[sentence.paragraph].append(sentence)
        generated = {
            leaf
            for sentence in self._job.thesis.of(Kind.SENTENCE)
            if sentence.untouched
            for leaf in sentence.leaves
        }
        for paragraph, sentences in fresh.items():
            subject = sentences[0].inner[:1]
            if not subject or not self._is_name(subject[0].text):
                continue
            found: dict[Element, Anchor] = {}
            for kind in (Kind.SENTENCE, Kind.VALUE):
                for sentence in sentences:
                    for old in self._job.thesis.at(kind, sentence.name.slot):
                        found.setdefault(old.paragraph, old)
            for block, old in found.items():
                leaves = filter(self._job.track.remains, leaves_in(block))
                if squeezed(plain_text(leaf for leaf in leaves if leaf not in generated)):
                    self._places.append((old, _SPOT, block, plain_text([paragraph])))

    def _find_rows(self) -> None:
        fresh = {grid.slot: grid for grid in read_tables(self._job.fresh)[0]}
        for grid in read_tables(self._job.thesis)[0]:
            if (table := fresh.get(grid.slot)) is None:
                continue
            is_by_label = table.rows[0].cells[0].text == self._label_heading
            for row in filter(_has_own_words, grid.body):
                new = table.by_key.get(row.key)
                if new and (
                    new.cells[0].text[:1].isdigit()
                    if is_by_label
                    else self._is_name(new.cells[0].text)
                ):
                    self._places.append((row.anchors[0], digest(f"{row.key}"), row.node, new.text))

    def _is_name(self, text: str) -> bool:
        return self._name.fullmatch(squeezed(text)) is not None


def _has_own_words(row: Row) -> bool:
    """A value that was typed over has a comment of its own."""
    return any(not cell.untouched and any(map(str.isalpha, cell.text)) for cell in row.cells)


def _name_pattern(words: Words) -> re.Pattern[str]:
    forms = (
        words("format.cluster", label=_ANY_LABEL),
        words("format.named_cluster", label=_ANY_LABEL, name=_ANY_NAME),
    )
    either = "|".join(re.escape(squeezed(form)) for form in forms)
    return re.compile(either.replace(str(_ANY_LABEL), r"\d+").replace(_ANY_NAME, ".+"))
