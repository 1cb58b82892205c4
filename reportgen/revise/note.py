"""The note of a page or two that tells the supervisor what a rerun changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from reportgen.chapter.voice import EMPTY, Voice, as_typed, capitalised, index, percent
from reportgen.document.escape import escape
from reportgen.revise.diff import Change, Comparison
from reportgen.settings import Writing
from reportgen.wording.phrases import built_in

LISTED_EVENTS = 8
LISTED_SAMPLES = 8
EXAMINED_SAMPLES = 10_000
LISTED_NAMES = 6


class ChangeNote(Voice):
    def __init__(
        self,
        comparison: Comparison,
        settings: Writing,
        names: Mapping[int, str],
        lost_names: Sequence[str],
    ) -> None:
        """`settings` has the clusters' names by their old labels, and `names` by their new."""
        super().__init__(
            replace(settings, layout=replace(settings.layout, bilingual_captions=False))
        )
        self.comparison = comparison
        self.title = self.word("changes.title")
        self._old_names, self._new_names, self._lost = settings.cluster_names, names, lost_names
        self._known = built_in(settings.lang)

    def markdown(self) -> str:
        blocks = [
            f"# {escape(self.title)} {{#sec-changes}}",
            self.paragraph(self._overview()),
            *self._settings(),
            *self._metrics(),
            *self._clusters(),
            *self._moved(),
        ]
        return "\n\n".join(blocks) + "\n"

    def _overview(self) -> Iterator[str]:
        found, data = self.comparison, self.comparison.data
        yield self.say("changes.intro")
        case = "none" if found.ari is None else "differs" if found.moved else "same"
        yield self.say("changes.agreement", case, shared=found.n_shared, ari=index(found.ari))
        if not data.changed:
            yield self.say("changes.data.none")
        for key in ("added_ids", "removed_ids", "added_features", "removed_features"):
            if items := getattr(data, key):
                names = self.names(items, LISTED_NAMES)
                yield self.say(f"changes.data.{key}", count=len(items), names=names)
        if data.cells:
            cell = data.cells[0]
            yield self.say(
                "changes.data.cells",
                count=len(data.cells),
                id=self.quoted(cell.id),
                feature=self.quoted(cell.feature),
                old=as_typed(cell.old),
                new=as_typed(cell.new),
            )

    def _settings(self) -> Iterator[str]:
        # Those that have a name bear on the analysis; the others only on how the report looks.
        rows = [
            [self.word(key), self._setting(change, change.old), self._setting(change, change.new)]
            for change in self.comparison.settings
            if (key := f"parameter.{change.key}") in self._known
        ]
        yield self.say("changes.settings", "some" if rows else "none")
        if rows:
            yield self._table("changed-settings", "settings", "parameter", rows, (0, 1, 2))

    def _setting(self, change: Change, value: Any) -> Any:
        if value is None:
            return EMPTY
        if (key := f"option.{change.key}.{value}") in self._known:
            return capitalised(self.word(key))
        if isinstance(value, list):
            return self.names(value, LISTED_NAMES)
        return as_typed(value) if isinstance(value, float) else str(value)

    def _metrics(self) -> Iterator[str]:
        changes = [c for c in self.comparison.metrics if f"metric.{c.key}" in self._known]
        rows = [
            [self.word(f"metric.{c.key}"), _metric(c.key, c.old), _metric(c.key, c.new)]
            for c in changes
            if (c.old, c.new) != (None, None)
        ]
        estimated = [
            self.word(f"metric.{c.key}") for c in changes if c.key in self.comparison.estimated
        ]
        caution = self.say("changes.estimated", names=self.listing(estimated)) if estimated else ""
        yield self.paragraph([self.say("changes.metrics"), caution])
        yield self._table("changed-metrics", "metrics", "metric", rows, (0,))

    def _clusters(self) -> Iterator[str]:
        events = sorted(self.comparison.events, key=lambda event: event.kind == "kept")
        sentences = [self.say("changes.clusters")] if events else []
        if len(events) > LISTED_EVENTS:
            sentences.append(self.say("changes.more_clusters", count=len(events) - LISTED_EVENTS))
        if self._lost:
            sentences.append(self.say("changes.lost_names", names=self.names(self._lost)))
        yield self.paragraph(sentences)
        rows = [
            [
                self.word(f"changes.event.{event.kind}"),
                self._sized(event.old, event.old_sizes, self._old_names),
                self._sized(event.new, event.new_sizes, self._new_names),
            ]
            for event in events[:LISTED_EVENTS]
        ]
        if rows:
            yield self._table("changed-clusters", "clusters", "event", rows, (0, 1, 2))

    def _sized(self, labels: Sequence[int], sizes: Sequence[int], names: Mapping[int, str]) -> str:
        items = [
            self.word("changes.sized", name=self.cluster_name(label, names), count=self.count(size))
            for label, size in zip(labels[:4], sizes, strict=False)
        ]
        return self.listing(items, 3) or str(EMPTY)

    def _moved(self) -> Iterator[str]:
        if not (moved := self.comparison.moved):
            return
        # A move between clusters of the same number is the hardest to read, so it comes last.
        first = sorted(moved[:EXAMINED_SAMPLES], key=lambda move: move.old == move.new)
        rows = [
            [
                m.id,
                self.cluster_name(m.old, self._old_names),
                self.cluster_name(m.new, self._new_names),
            ]
            for m in first[:LISTED_SAMPLES]
        ]
        case = "all" if len(rows) == len(moved) else "some"
        listed = self.say("changes.moved", case, count=len(moved), shown=len(rows))
        yield self.paragraph([listed, self.say("changes.numbering")])
        yield self._table("moved", "moved", "id", rows, (0, 1, 2))

    def _table(
        self, name: str, caption: str, first: str, rows: Sequence[Any], text: Sequence[int]
    ) -> str:
        header = self.header(first, "old", "new")
        return self.table(name, f"changes.caption.{caption}", header, rows, text_columns=text)


def _metric(key: str, value: float | None) -> Any:
    if value is None:
        return EMPTY
    return (
        int(value)
        if key.startswith("n_")
        else (percent if key.endswith("_ratio") else index)(value)
    )
