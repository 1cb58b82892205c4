"""Which column holds the IDs, which the known groups, and which the features."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.data.grid import letters
from reportgen.data.header import tidy_name
from reportgen.data.layout import Layout
from reportgen.data.problems import Problem, few, quoted
from reportgen.errors import nearest
from reportgen.settings import Reading

SHELL_SYNTAX = re.compile(r'["$`\\!%“”„\x00-\x1f\x7f-\x9f]')  # PowerShell obeys “ ” too


@dataclass(frozen=True)
class Roles:
    id: int | None  # None for row numbers
    group: int | None
    features: tuple[int, ...]


class ColumnFinder:
    """A column answers to its name and to `column B`; to a bare `B` only if it needs to."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for column in layout.columns:
            self._by_name[_folded(layout.names[column])].append(column)
        self._by_letter = {f"column {letters(column)}": column for column in layout.columns} | {
            letters(column): column for column in layout.columns if not self._has_own_name(column)
        }

    def find(self, name: str) -> list[int]:
        named = self._by_name.get(_folded(name), [])
        exact = [column for column in named if self._layout.names[column] == name]
        return exact or named or ([self._by_letter[name]] if name in self._by_letter else [])

    def handle(self, column: int) -> str:
        """What to type for this column."""
        name = self._layout.names[column]
        for candidate in (name, letters(column)):
            is_typable = candidate not in ("", "none") and not SHELL_SYNTAX.search(candidate)
            if is_typable and self.find(candidate) == [column]:
                return candidate
        return f"column {letters(column)}"

    def _has_own_name(self, column: int) -> bool:
        name = self._layout.names[column]
        return bool(name) and len(self._by_name[_folded(name)]) == 1


def _folded(name: str) -> str:
    """Full-width brackets and composed accents look like their twins, and 地 区 is 地区."""
    return unicodedata.normalize("NFKC", tidy_name(name)).replace(" ", "")


def assign_roles(
    layout: Layout, settings: Reading, *, new_samples: bool
) -> tuple[Roles, list[Problem]]:
    finder = ColumnFinder(layout)
    problems: list[Problem] = []

    def find(option: str, name: str, *, several: bool = False) -> list[int]:
        found = finder.find(name)
        if not found:
            known = [layout.name(column) for column in layout.columns]
            problems.append(
                Problem(
                    f"{option}there is no column {quoted(name)}.{nearest(name, known)} "
                    f"The columns are {few(known, quoted, 20)}."
                )
            )
        elif len(found) > 1 and not several:
            choices = " or ".join(quoted(finder.handle(column)) for column in found)
            text = f"{option}several columns are named {quoted(name)}. Rename them"
            problems.append(Problem(text + ("." if new_samples else f", or pass {choices}.")))
        return found if several else found[:1]

    asker = "The result has a feature that this table lacks: " if new_samples else "--feature: "
    chosen = list(dict.fromkeys(c for name in settings.feature for c in find(asker, name)))
    excluded = {c for name in settings.exclude for c in find("--exclude: ", name, several=True)}
    group = _only(find("--group: ", settings.group)) if settings.group is not None else None
    id_column: int | None = layout.columns[0]
    if settings.id_column == "none" or (new_samples and id_column in chosen):
        id_column = None
    if settings.id_column not in (None, "none"):
        id_column = _only(find("--id-column: ", str(settings.id_column)))

    for column in chosen:
        if column == id_column:
            text = "holds the IDs, so it cannot be a feature. Pass --id-column none to use it."
            problems.append(Problem(f"{layout.describe(column)} {text}", (("id_column", "none"),)))
        elif column == group or column in excluded:
            other = "--group" if column == group else "--exclude"
            text = f"is named by both --feature and {other}. Leave one out."
            problems.append(Problem(f"{layout.describe(column)} {text}"))
    taken = {id_column, group, *excluded}
    candidates: Sequence[int] = chosen if settings.feature else layout.filled_columns
    features = tuple(column for column in candidates if column not in taken)
    if not features and not problems:
        problems.append(
            Problem(
                "No column is left to cluster. A table needs at least two columns: the IDs, and "
                "one or more of numbers. For a single column of numbers, pass --id-column none."
            )
        )
    return Roles(id_column, group, features), problems


def _only(columns: Sequence[int]) -> int | None:
    return columns[0] if columns else None
