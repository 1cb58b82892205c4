"""Fills the skeletons with a run's parts and live values."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from reportgen.chapter import data, dbscan, hierarchical, profiles, results, validity
from reportgen.chapter.context import Context
from reportgen.chapter.parts import Figure, Parts, Presentation
from reportgen.chapter.voice import as_typed, percent
from reportgen.config import Settings
from reportgen.document.escape import escape
from reportgen.errors import Refusal, closest
from reportgen.messages import Message
from reportgen.methods import AnyMethod, Dbscan, Hierarchical
from reportgen.results import Analysis, Ints
from reportgen.wording.phrases import Phrases
from reportgen.wording.skeletons import Skeletons
from reportgen.wording.values import Markdown, keyed

SHARED_PARTS = data.parts | results.parts | profiles.parts | validity.parts

SHARED_LIVE: Mapping[str, Callable[[Context], Any]] = {
    "n_samples": lambda c: c.count(c.n_samples),
    "n_features": lambda c: c.count(c.n_features),
    "n_clusters": lambda c: c.count(c.n_clusters),
    "silhouette": lambda c: c.score(c.silhouette),
    "features": data.feature_list,
    "metric": lambda c: c.option("metric"),
    "p": lambda c: as_typed(c.settings.preparing.p),
    "normalization": lambda c: c.option("normalization"),
    "seed": lambda c: c.settings.examining.seed,
    "data_file": lambda c: c.quoted(c.dataset.source.name),
    "full": lambda c: c.full,
    "clusters": lambda c: [_cluster_values(c, label) for label in c.shown],
}
FUNCTIONS = ("title", "say", "word", "paragraph", "section", "extra_sections")


PRESENTATIONS: Mapping[type[AnyMethod], Presentation] = {
    Dbscan: dbscan.PRESENTATION,
    Hierarchical: hierarchical.PRESENTATION,
}


def presentation(method: AnyMethod) -> Presentation:
    return PRESENTATIONS[type(method)]


def _cluster_values(c: Context, label: int) -> SimpleNamespace:
    values = {
        "label": label,
        "name": c.cluster(label),
        "count": c.count(c.sizes[label]),
        "share": percent(c.sizes[label] / c.n_samples),
    }
    return SimpleNamespace(**{k: keyed(f"cluster/{label}/{k}", v) for k, v in values.items()})


def check_wording(settings: Settings) -> None:
    """Refuses the user's misspelt keys, placeholders and files before any work is done."""
    if settings.writing.templates is None:
        return
    method = presentation(settings.method)
    parts, live = SHARED_PARTS | method.parts, [*SHARED_LIVE, *method.live]
    known: dict[str, Collection[str]] = dict.fromkeys([*live, *FUNCTIONS], ())
    known |= {"text": parts.texts, "table": parts.tables, "figure": parts.figures}
    problems = list(Skeletons(settings.method.name, settings.writing.templates).problems(known))
    languages = {settings.writing.lang}
    if settings.writing.layout.bilingual_captions:
        languages.add("en")
    for lang in sorted(languages):
        problems += Phrases(lang, settings.writing.templates).problems(live)
    if problems:
        raise Refusal(*problems)


@dataclass(frozen=True)
class Chapter:
    context: Context
    method: Presentation
    parts: Parts
    figures: Mapping[str, Figure]

    @classmethod
    def of(cls, analysis: Analysis, settings: Settings, numbers: Ints | None = None) -> "Chapter":
        """`numbers` gives each label the number that readers see. By default they go by size."""
        c, method = Context(analysis, settings, numbers), presentation(settings.method)
        live = {**SHARED_LIVE, **method.live}
        c.phrases.live = {name: keyed(name, value(c)) for name, value in live.items()}
        parts = method.parts | SHARED_PARTS
        figures = {name: figure for name, part in parts.figures.items() if (figure := part(c))}
        return cls(c, method, parts, figures)

    @property
    def title(self) -> str:
        c = self.context
        return c.writing.title or c.word(f"title.{c.settings.method.name}")

    def markdown(self, figure_paths: Mapping[str, str]) -> str:
        c, parts = self.context, self.parts
        skeletons = Skeletons(c.settings.method.name, c.writing.templates)
        figures = {name: self._figure(name, path) for name, path in figure_paths.items()}
        values: dict[str, Any] = {
            **c.phrases.live,
            "text": _namespace({k: c.paragraph(part(c)) for k, part in parts.texts.items()}),
            "table": _namespace({k: part(c) for k, part in parts.tables.items()}),
            "figure": _namespace({k: figures.get(k) for k in parts.figures}),
            "title": Markdown(escape(self.title)),
            "say": c.say,
            "word": c.word,
            "paragraph": lambda *texts: c.paragraph(texts),
            "section": lambda name: skeletons.section(name, values),
            "extra_sections": lambda: skeletons.extra_sections(values),
        }
        body = re.sub(r"\n{3,}", "\n\n", skeletons.section("report", values)).strip() + "\n"
        _check_references(body)
        return body

    def _figure(self, name: str, path: str) -> str:
        c, figure = self.context, self.figures[name]
        identifier = "fig-" + name.replace("_", "-")
        caption = c.caption(figure.caption, identifier)
        return f"![{caption}]({path}){{#{identifier}}}{c.note(figure.notes)}"


def _namespace(parts: Mapping[str, str | None]) -> SimpleNamespace:
    return SimpleNamespace(**{name: Markdown(part or "") for name, part in parts.items()})


def _check_references(body: str) -> None:
    """The user's skeletons can drop or repeat a table that a sentence elsewhere cites."""
    name = r"((?:fig|tbl|eq|sec)-[\w-]+)"
    defined = Counter(re.findall(rf"\{{#{name}", body))
    problems = [Message("wording.placed_twice", name=n) for n, uses in defined.items() if uses > 1]
    for cited in sorted(set(re.findall(rf"\[@{name}\]", body)) - defined.keys()):
        problems.append(Message("wording.not_placed", name=cited).then(closest(cited, defined)))
    if problems:
        raise Refusal(*problems)
