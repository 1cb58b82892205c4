"""The named parts that a skeleton lays out, and what each method adds to the shared ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from reportgen.chapter.context import Context
from reportgen.config import Settings
from reportgen.messages import Message
from reportgen.outputs.figures.specs import FigureSpec
from reportgen.results import Column, Table

Sentences = Iterable[str]


@dataclass(frozen=True)
class Figure:
    spec: FigureSpec
    caption: str  # a phrase's key
    notes: Sequence[str] = ()


Part = TypeVar("Part", bound=Callable[[Context], Any])


@dataclass(frozen=True)
class Parts:
    """Functions of the run, by name. One that does not apply gives nothing."""

    texts: dict[str, Callable[[Context], Sentences]] = field(default_factory=dict)
    tables: dict[str, Callable[[Context], str | None]] = field(default_factory=dict)
    figures: dict[str, Callable[[Context], Figure | None]] = field(default_factory=dict)

    def text(self, part: Part) -> Part:
        self.texts[part.__name__] = part
        return part

    def table(self, part: Part) -> Part:
        self.tables[part.__name__.removesuffix("_table")] = part
        return part

    def figure(self, part: Part) -> Part:
        self.figures[part.__name__.removesuffix("_figure")] = part
        return part

    def __or__(self, other: "Parts") -> "Parts":
        return Parts(
            self.texts | other.texts, self.tables | other.tables, self.figures | other.figures
        )


@dataclass(frozen=True)
class Presentation:
    """How one method is written up. Its package here has one, as `PRESENTATION`."""

    prefix: str  # of the result folder's name
    chinese_name: str  # in the names of the folder and the script
    parts: Parts
    live: Mapping[str, Callable[[Context], Any]]  # its own placeholders
    label_columns: Callable[[Context], list[Column]]
    summary_columns: Callable[[Context], list[Column]]
    parameters: Callable[[Context], dict[str, Any]]  # rows for the Parameters sheet
    sheets: Callable[[Context], Iterable[Table]]  # for the diagnostics workbook
    advice: Callable[[Context], Iterable[Message]]  # for the terminal

    def file_names(self, settings: Settings) -> tuple[str, str]:
        """What the result folder's name starts with, and the repro script's name."""
        if settings.writing.lang == "en":
            return f"{self.prefix}-results", f"repro_{settings.method.name}.py"
        name = self.chinese_name
        return f"{self.prefix}-{name}分析结果", f"repro_{settings.method.name}_{name}.py"
