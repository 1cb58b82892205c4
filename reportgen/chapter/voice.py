"""How numbers, lists, sentences and tables are written in one language."""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.document.escape import escape
from reportgen.results import NOISE, Score
from reportgen.settings import Writing
from reportgen.wording.phrases import Phrases
from reportgen.wording.values import Markdown, Value

EMPTY = Value(None, "—")

_WIDE = Context(prec=400)  # holds any float in full


def _signed(raw: float, text: str) -> Value:
    if not text.strip("-0."):
        text = text.lstrip("-")  # a small negative number must not read "−0.000"
    return Value(raw, text.replace("-", "−"))


def rounded(value: float, decimals: int) -> Decimal:
    """Halves go up, on the 15 digits that a spreadsheet keeps, so both show the same figure."""
    return Decimal(f"{value:.15g}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP, _WIDE)


def index(value: float | None) -> Value:
    return EMPTY if value is None or math.isnan(value) else _signed(value, f"{rounded(value, 3)}")


def percent(share: float) -> Value:
    """One decimal, but never 0.0% for some or 100.0% for not all."""
    text = f"{rounded(100 * share, 1)}%"
    if 0 < share < 1:
        text = {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
    return Value(share, text)


def as_typed(value: float) -> Value:
    """A parameter, with every digit that it was given."""
    if value and not 1e-6 <= abs(value) < 1e12:
        return _signed(value, np.format_float_scientific(value, trim="-"))
    return _signed(value, np.format_float_positional(value, trim="-"))


def measured(value: float, spread: float) -> Value:
    """A quantity in the data's own units, to about a hundredth of `spread`."""
    if math.isnan(value):
        return EMPTY
    if abs(value) >= 1e13 or 0 < spread < 1e-6:
        return _signed(value, f"{value:.3e}")
    magnitude = math.floor(math.log10(spread)) if 0 < spread < math.inf else 0
    decimals = 2 - magnitude if magnitude < 1 else max(0, 2 - magnitude // 2)
    return _signed(value, f"{rounded(value, decimals):f}")


def capitalised(words: object) -> str:
    """Words from mid-sentence, as a table's cell."""
    return str(words)[:1].upper() + str(words)[1:]


def score_cell(score: Score) -> str:
    error = "" if score.standard_error is None else f" ± {_error(score)}"
    return f"{index(score.value)}{error}"


def _error(score: Score) -> str:
    # Rounded up, so that an estimate never looks exact.
    return f"{max(math.ceil((score.standard_error or 0) * 1000), 1) / 1000:.3f}"


class Voice:
    def __init__(self, writing: Writing) -> None:
        self.writing = writing
        self.phrases = Phrases(writing.lang, writing.templates)
        self.word = self.phrases.plain

    @cached_property
    def _english(self) -> Phrases:
        english = Phrases("en", self.writing.templates)
        english.live = self.phrases.live
        return english

    def say(
        self, slot: str, case: str = "", /, *, about: Any = None, finding: str = "", **values: Any
    ) -> Markdown:
        """The phrase `slot.case`. A slot that is used once a cluster says which it is `about`."""
        counted = {k: self.count(v) if type(v) is int else v for k, v in values.items()}
        key = f"{slot}.{case}" if case else slot
        place = slot if about is None else f"{slot}/{about}"
        return self.phrases.sentence(place, key, counted, finding)

    def paragraph(self, sentences: Iterable[str]) -> Markdown:
        return Markdown(self.word("format.sentence_gap").join(filter(None, sentences)))

    def count(self, number: int | np.integer) -> Value:
        text = str(number)
        if number >= 10_000:
            text = f"{number:,}".replace(",", self.word("format.thousands"))
        return _signed(int(number), text)

    def score(self, score: Score) -> Value:
        value = index(score.value)
        if score.standard_error is None:
            return value
        return Value(score.value, self.word("format.estimate", value=value, error=_error(score)))

    def cluster_name(self, label: int, names: Mapping[int, str]) -> str:
        if label == NOISE:
            return self.word("format.noise")
        if name := names.get(label):
            return self.word("format.named_cluster", label=label, name=name)
        return self.word("format.cluster", label=label)

    def quoted(self, name: str) -> str:
        return self.word("format.quoted", name=name)

    def feature(self, name: str) -> str:
        """A feature's name in a list, where Chinese does without quotation marks."""
        return self.word("format.feature", name=name)

    def names(self, names: Sequence[str], limit: int = 20) -> str:
        return self.listing([self.quoted(name) for name in names[: limit + 1]], limit, "quoted")

    def listing(self, items: Sequence[Any], limit: int | None = None, kind: str = "list") -> str:
        texts = [str(item) for item in items]
        separator = self.word(f"format.{kind}_separator")
        if limit is not None and len(texts) > limit:
            return self.word("format.list_cut", items=separator.join(texts[:limit]))
        if len(texts) < 2:
            return "".join(texts)
        return self.word("format.list_end", items=separator.join(texts[:-1]), last=texts[-1])

    def caption(self, key: str, about: str, **values: Any) -> str:
        caption: str = self.say(key, about=about, **values)
        if self.writing.layout.bilingual_captions and self.writing.lang != "en":
            second = self._english.sentence(f"{key}/{about}/en", key, values)
            caption += f"[{second}]{{.second-caption}}"
        return caption

    def note(self, sentences: Iterable[str]) -> str:
        text = self.paragraph(sentences)
        return f"\n\n::: {{.note}}\n{self.word('format.note')}{text}\n:::" if text else ""

    def table(
        self,
        name: str,
        caption: str,
        header: Sequence[str],
        rows: Iterable[Sequence[Any]],
        *,
        text_columns: Sequence[int] = (0,),
        notes: Iterable[str] = (),
        **values: Any,
    ) -> Markdown:
        """A captioned pipe table; `caption` is a phrase's key and `values` fill it."""
        rule = "|".join(":--" if i in text_columns else "--:" for i in range(len(header)))
        lines = [self._row(header), f"|{rule}|", *map(self._row, rows)]
        title = f": {self.caption(caption, f'tbl-{name}', **values)} {{#tbl-{name}}}"
        return Markdown("\n".join(lines) + f"\n\n{title}{self.note(notes)}")

    def header(self, *keys: str) -> list[str]:
        return [self.word(f"column.{key}") for key in keys]

    def _row(self, cells: Sequence[Any]) -> str:
        shown = (self.count(c) if isinstance(c, int | np.integer) else c for c in cells)
        return "| " + " | ".join(escape(str(cell)) for cell in shown) + " |"
