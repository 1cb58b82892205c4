"""Keeps the numbers shown in captions and cross-references right when objects come and go.

The thesis may count differently from the report, so its numbers are shifted, not copied.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from reportgen.messages import Message
from reportgen.refresh.anchors import AnchoredText
from reportgen.refresh.bookmarks import Bookmark
from reportgen.refresh.fields import Field, field_runs, fields_in, spell_out
from reportgen.refresh.job import Job
from reportgen.refresh.names import Kind, Name
from reportgen.refresh.ooxml import (
    INSTRUCTION,
    NAME,
    RPR,
    SIMPLE_FIELD,
    Element,
    P,
    W,
    content_of,
    enclosing,
    leaves_in,
    paragraph_of,
    plain_text,
    text_run,
)

_LABEL = "_Ref"


@dataclass(eq=False)
class _Label:
    """The bookmark that cross-references point to, around a caption's number or a heading."""

    name: str
    text: str
    fields: dict[str, Field]

    @property
    def number(self) -> int | None:
        shown = self.fields["SEQ"].shown if "SEQ" in self.fields else ""
        return int(shown) if shown.isdecimal() else None


class Renumbering:
    """Made before the first edit, to see how the thesis counted."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._ours = {bookmark.start.get(NAME, "") for bookmark in _labels(job.fresh)}
        for bookmark in _labels(job.thesis):
            if bookmark.start.get(NAME) in self._ours and next(bookmark.extent(), None) is None:
                job.bookmarks.release(bookmark)
        self._before = self._read()

    def update(self) -> None:
        before, after = self._before, self._read()
        added = {label for start, label in after.items() if start not in before}
        removed = {label for start, label in before.items() if start not in after}
        sequences: dict[str, list[_Label]] = defaultdict(list)
        for bookmark in _labels(self._job.thesis):
            label = before.get(bookmark.start) or after.get(bookmark.start)
            is_ours = label and (label in added or label in removed or label.name in self._ours)
            if label and is_ours and label.number is not None:
                sequences[label.fields["SEQ"].argument].append(label)
        for labels in sequences.values():
            self._shift(labels, added, removed)
        self._update_references(any("SEQ" not in label.fields for label in added | removed))
        if added or removed:
            self._job.notice(Message("refresh.notice.update_fields"))
        self._warn_of_other_counters(set(sequences))
        self._warn_of_dangling({label.name for label in removed})

    def _read(self) -> dict[Element, _Label]:
        labels = {}
        for bookmark in _labels(self._job.thesis):
            leaves = _own_leaves(list(filter(self._job.track.remains, bookmark.extent())))
            if text := plain_text(leaves):
                fields = {field.kind: field for field in fields_in(leaves)}
                labels[bookmark.start] = _Label(bookmark.start.get(NAME, ""), text, fields)
        return labels

    def _shift(self, labels: list[_Label], added: set[_Label], removed: set[_Label]) -> None:
        model = next((label for label in labels if label not in added), None)
        last = (model.number or 1) - 1 if model else 0
        shift = highest = 0
        for label in labels:
            number = label.number or 0
            if label in added:
                shift, last = shift + 1, last + 1
                if model and "STYLEREF" in label.fields and "STYLEREF" in model.fields:
                    self._show(label.fields["STYLEREF"], model.fields["STYLEREF"].shown)
            else:
                shift = (shift if number > highest else 0) - (label in removed)
                last, highest = number + shift, number
            if label not in removed and last != number:
                for counter in self._with_second_line(label.fields["SEQ"]):
                    self._show(counter, str(last))

    def _with_second_line(self, counter: Field) -> list[Field]:
        line = next(paragraph_of(counter.leaves[0]).itersiblings(P), None)
        leaves = filter(self._job.track.remains, () if line is None else leaves_in(line))
        same = (counter.kind, counter.argument, counter.shown)
        repeats = [f for f in fields_in(leaves) if (f.kind, f.argument, f.shown) == same]
        return [counter, *(repeat for repeat in repeats if "\\c" in repeat.code)]

    def _update_references(self, has_other_sections: bool) -> None:
        job = self._job
        was = {label.name: label.text for label in self._before.values()}
        labels = {label.name: label for label in self._read().values()}
        for label in list(labels.values()):
            # A label that comes back while its deletion is pending has a longer name.
            if label.name[:-2] in self._ours:
                labels.setdefault(label.name[:-2], label)
        sections = {field.argument: field.shown for _, field in self._references(job.fresh)}
        for name, field in list(self._references(job.thesis)):
            is_new = name.generation == job.generation
            target = labels.get(field.argument)
            if target is None:
                if is_new:  # it refers to something that the student has deleted
                    self._swap(field, [text_run(field.shown, _properties(field))])
            elif "\\r" in field.code:
                shown = sections.get(field.argument, field.shown)
                if has_other_sections and _chapter(shown) == _chapter(field.shown):
                    self._show(field, shown, target.name)
            elif is_new or target.text != was.get(field.argument):
                self._show(field, target.text, target.name)

    def _references(self, chapter: AnchoredText) -> Iterator[tuple[Name, Field]]:
        for bookmark in chapter.bookmarks():
            name = Name.parse(bookmark.start.get(NAME, ""))
            if name and (name.analysis, name.kind) == (chapter.analysis, Kind.REFERENCE):
                fields = fields_in(filter(self._job.track.remains, bookmark.extent()))
                yield from ((name, field) for field in fields if field.kind == "REF")

    def _show(self, field: Field, shown: str, target: str | None = None) -> None:
        code = field.code.replace(field.argument, target) if target else field.code
        if (shown, code) != (field.shown, field.code):
            is_new = self._job.track.is_new(field.leaves[0])
            self._job.count("number", "renumbered", not is_new)
            self._swap(field, field_runs(code, [text_run(shown, _properties(field))]))

    def _swap(self, field: Field, runs: list[Element]) -> None:
        """The whole field is replaced, since LibreOffice cannot track a change inside one."""
        holder = enclosing(field.leaves[0], SIMPLE_FIELD)
        leaves = field.leaves if holder is None else spell_out(holder)
        self._job.track.insert_after(leaves[-1], runs)
        self._job.track.delete(leaves)

    def _warn_of_other_counters(self, counters: set[str]) -> None:
        fields = (fields_in(label.extent()) for label in _labels(self._job.fresh))
        new = {field.argument for found in fields for field in found if field.kind == "SEQ"}
        if counters and new and not counters & new:
            self._job.notice(Message("refresh.notice.other_language"))

    def _warn_of_dangling(self, removed: set[str]) -> None:
        package = self._job.thesis.package
        codes = package.xml(package.main).iter(INSTRUCTION, SIMPLE_FIELD) if removed else ()
        for code in codes:
            words = code.get(f"{W}instr", code.text or "").split()
            if removed.intersection(words) and self._job.track.remains(_run_of(code)):
                text = self._job.remaining_text(paragraph_of(code))
                self._job.notice(Message("refresh.notice.dangling", text=text))


def _labels(chapter: AnchoredText) -> list[Bookmark]:
    return [b for b in chapter.bookmarks() if b.start.get(NAME, "").startswith(_LABEL)]


def _own_leaves(leaves: list[Element]) -> list[Element]:
    """A label ends with its number or its paragraph, wherever its end marker has got to."""
    leaves = list(filter(content_of, leaves))
    leaves = [leaf for leaf in leaves if paragraph_of(leaf) is paragraph_of(leaves[0])]
    for field in fields_in(leaves):
        if field.kind == "SEQ":
            end = leaves.index(field.leaves[-1]) + 1
            has_bracket = plain_text(leaves[end : end + 1]) in (")", "）")
            return leaves[: end + has_bracket]
    return leaves


def _run_of(code: Element) -> Element:
    run = code.getparent() if code.tag == INSTRUCTION else next(leaves_in(code), None)
    return code if run is None else run


def _properties(field: Field) -> Element | None:
    return field.result[0].find(RPR) if field.result else None


def _chapter(section_number: str) -> str:
    return section_number.partition(".")[0] if "." in section_number else ""
