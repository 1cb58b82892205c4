"""The checks that samples must pass. Each problem names its cells and what mends it."""

from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta

import numpy as np

from reportgen.data.grid import UNCALCULATED, Cell, letters
from reportgen.data.ids import count_the_rows, holds_names, id_problems
from reportgen.data.layout import uncalculated_problem
from reportgen.data.numbers import OTHER_MARK, any_number_in, number_in
from reportgen.data.problems import Option, Problem, counted, few, quoted, typed
from reportgen.data.roles import ColumnFinder
from reportgen.data.samples import Samples
from reportgen.settings import Reading


class Checks:
    def __init__(self, samples: Samples, settings: Reading, *, new_samples: bool) -> None:
        self.samples = samples
        self.layout = samples.layout
        self.roles = samples.roles
        self.settings = settings
        self.new_samples = new_samples
        self.finder = ColumnFinder(samples.layout)

    def problems(self) -> list[Problem]:
        ids = id_problems(self.samples, self.finder, is_named=self.settings.id_column is not None)
        problems = [*ids, *self._groups(), *self._totals(), *self._decimal()]
        sound = []
        for place, column in enumerate(self.roles.features):
            found = self._contents(column) or self._spread(column, place)
            problems += found
            if not any(problem.mend for problem in found):
                sound.append(place)
        columns = [self.roles.features[place] for place in sound]
        gaps = self._missing(sound) if self.settings.missing == "error" else ()
        return [*problems, *self._names(columns), *gaps, *self._count()]

    def _leave_out(self, column: int) -> tuple[str, tuple[Option, ...]]:
        """The end of a sentence on how to do without a feature, and the option if there is one."""
        if self.new_samples:
            return "remove those rows", ()
        if self.settings.feature:
            return "leave it out of --feature", ()
        option = ("exclude", self.finder.handle(column))
        return f"leave the column out with {typed(option)}", (option,)

    def _groups(self) -> Iterator[Problem]:
        column = self.roles.group
        if column is None:
            return
        if column not in self.layout.filled_columns:
            yield Problem(f"{self.layout.describe(column)} is empty. Leave out --group.")
        elif UNCALCULATED in self.layout.cells[column]:
            yield uncalculated_problem(self.layout.describe(column))

    def _totals(self) -> Iterator[Problem]:
        totals = self.samples.totals
        if totals and self.settings.totals == "error":
            rows = few(list(totals), lambda i: f"row {self.layout.rows[i] + 1} {quoted(totals[i])}")
            yield Problem(
                f"A total or average of the other rows is not a sample: {rows}. "
                "Pass --totals drop to leave it out, or --totals keep if it is a sample.",
                (("totals", "drop"),),
            )

    def _decimal(self) -> Iterator[Problem]:
        cell = self.samples.doubtful_number
        if cell is not None:
            column = next(c for c in self.roles.features if cell in self.layout.cells[c])
            where = self.layout.examples([self.layout.cells[column].index(cell)], column)
            yield Problem(
                f"{where} could mean {number_in(cell, '.'):.15g} (pass --decimal .) "
                f'or {number_in(cell, ","):.15g} (pass --decimal ",").'
            )

    def _contents(self, column: int) -> list[Problem]:
        layout, numbers = self.layout, self.samples.numbers[column]
        cells, where = layout.cells[column], layout.describe(column)
        advice, mend = self._leave_out(column)
        is_sample = self.samples.is_sample
        unreadable = [sample for sample in numbers.unreadable if is_sample[sample]]
        readable = np.flatnonzero(is_sample & ~np.isnan(numbers.values))
        if formulas := [sample for sample in unreadable if cells[sample] == UNCALCULATED]:
            places = few(formulas, lambda sample: layout.address(sample, column))
            return [uncalculated_problem(f"{where} ({places})")]
        if unreadable:
            kinds = " and ".join(dict.fromkeys(_kind(cells[s]) for s in unreadable[:1000]))
            examples = layout.examples(unreadable, column)
            other = OTHER_MARK[self.samples.decimal]
            if all(number_in(cells[s], other) is not None for s in unreadable) and kinds == "text":
                return [
                    Problem(
                        f"{where} has numbers that do not fit the decimal mark "
                        f"'{self.samples.decimal}' ({examples}). Write all numbers one way, "
                        f"or pass {typed(('decimal', other))}."
                    )
                ]
            if len(unreadable) > len(readable):
                return [self._not_numbers(column, kinds, examples)]
            header = ""
            if layout.header and np.isnan(self.samples.values[: unreadable[0] + 1]).all():
                row = layout.rows[unreadable[0]] + 1
                header = f" If row {row} is the header, pass --header-row {row}."
            return [
                Problem(
                    f"{where} has {kinds} in {counted(len(unreadable), 'cell')} ({examples}). "
                    f"Correct them, empty them and pass --missing, or {advice}.{header}"
                )
            ]
        if not len(readable) and is_sample.any() and not self.new_samples:
            return [Problem(f"{where} has no values. Fill it in, or {advice}.", mend)]
        return self._mixed_percents(column, readable.tolist()) + self._merged(column)

    def _not_numbers(self, column: int, kinds: str, examples: str) -> Problem:
        layout, ids = self.layout, self.roles.id
        text = f"{layout.describe(column)} holds {kinds}, not numbers ({examples})."
        advice, mend = self._leave_out(column)
        handle = self.finder.handle(column)
        if ids is not None and mend:
            is_twin = layout.names[column] == layout.names[ids] != ""
            if is_twin and layout.cells[column] != layout.cells[ids]:
                move = "If the table continues here, move these rows under the others; else"
                return Problem(f"{text} {move} {advice}.")
            is_beside = self.settings.id_column is None and column == ids + 1
            if is_beside and count_the_rows(self.samples) and holds_names(self.samples, column):
                swap = (("id_column", handle), ("exclude", self.finder.handle(ids)))
                use = f"If it names the samples, pass {typed(*swap)}; else"
                return Problem(f"{text} {use} {advice}.", swap)
        can_group = kinds == "text" and mend and self.settings.group is None
        group = f"; to compare with it, {typed(('group', handle))}" if can_group else ""
        return Problem(f"{text} Correct it, or {advice}{group}.", mend)

    def _mixed_percents(self, column: int, readable: Sequence[int]) -> list[Problem]:
        numbers, cells = self.samples.numbers[column], self.layout.cells[column]
        if not numbers.percent:
            return []
        # A number formatted as a percentage is stored as a fraction, so it fits among them.
        bare = [
            sample
            for sample in sorted(set(readable) - set(numbers.percent))
            if abs(numbers.values[sample]) > (0 if isinstance(cells[sample], str) else 1)
        ]
        if not bare:
            return []
        text = (
            f"{self.layout.describe(column)} mixes percentages "
            f"({self.layout.examples(numbers.percent[:2], column)}) with plain numbers "
            f"({self.layout.examples(bare, column)}). Write them all one way."
        )
        return [Problem(text)]

    def _merged(self, column: int) -> list[Problem]:
        """A merged cell shows its value in every row, but only the first holds it."""
        missing = self.samples.numbers[column].missing
        grid = self.layout.grid
        if not missing or not grid.merges:
            return []
        covered = {
            row
            for rows, columns in grid.merges
            if column in columns and rows.start < grid.height
            if any_number_in(grid.columns[columns.start][rows.start]) is not None
            for row in rows
        }
        merged = [
            s for s in missing if self.layout.rows[s] in covered and self.samples.is_sample[s]
        ]
        if not merged:
            return []
        text = (
            f"{self.layout.describe(column)} has merged cells "
            f"({self.layout.examples(merged, column)}). Unmerge them, and give each row its value."
        )
        return [Problem(text)]

    def _spread(self, column: int, place: int) -> list[Problem]:
        samples = self.samples
        values = samples.values[samples.is_kept, place]
        if self.new_samples or len(values) < 2:
            return []
        values = np.nan_to_num(values) if self.settings.missing == "zero" else values
        values = values[~np.isnan(values)]
        if values.min() < values.max():
            return []
        once, before = "", samples.values[:, place]
        if np.any((before < values[0]) | (before > values[0])):
            once = " once rows are dropped"
        elif self.settings.missing == "error" and values[0] and samples.is_missing[:, place].any():
            return []  # ticks and blanks, which --missing zero would tell apart
        advice, mend = self._leave_out(column)
        text = (
            f"{self.layout.describe(column)} is constant{once}: every value is {values[0]:.15g}, "
            f"so it tells no samples apart. Delete it, or {advice}."
        )
        return [Problem(text, mend)]

    def _names(self, columns: Sequence[int]) -> Iterator[Problem]:
        layout = self.layout
        holders = {layout.names[c]: c for c in (self.roles.id, self.roles.group) if c is not None}
        for column in columns:
            name = layout.names[column]
            if name in holders and self.samples.numbers[column].unreadable:
                continue  # its text is reported, and excluding it may lose half the samples
            advice, mend = self._leave_out(column)
            if not name and layout.header and not self.settings.feature:
                yield Problem(
                    f"{layout.describe(column)} has no name in row {layout.header.stop}. Give it "
                    f"one, name the right row with --header-row, or {advice}.",
                    mend,
                )
            elif name and holders.setdefault(name, column) != column:
                yield Problem(
                    f"{layout.describe(column)} has the same name as column "
                    f"{letters(holders[name])}. Rename it, or {advice}.",
                    mend,
                )

    def _missing(self, places: Sequence[int]) -> Iterator[Problem]:
        is_missing = self.samples.is_missing[:, places]
        if not is_missing.any():
            return
        lines = []
        for place, flags in zip(places, is_missing.T, strict=True):
            if samples := np.flatnonzero(flags).tolist():
                column = self.roles.features[place]
                lines.append(
                    f"{self.layout.describe(column)}: {self.layout.examples(samples, column)}"
                )
        rows, total = int(is_missing.any(axis=1).sum()), int(self.samples.is_sample.sum())
        suits_filling = 2 * rows >= total and not is_missing.all(axis=1).any()
        listed = "".join(f"\n    {line}" for line in lines[:30])
        more = f"\n    and {counted(len(lines) - 30, 'more column')}" if len(lines) > 30 else ""
        yield Problem(
            f"Values are missing in {counted(int(is_missing.sum()), 'cell')}, in {rows:,} of "
            f"{counted(total, 'row')}. Fill them in, leave those rows out with --missing drop, or "
            "have them filled with --missing mean, --missing median or --missing zero."
            f"{listed}{more}",
            (("missing", "median" if suits_filling else "drop"),),
        )

    def _count(self) -> Iterator[Problem]:
        kept = int(self.samples.is_kept.sum())
        if kept >= (1 if self.new_samples else 2):
            return
        if kept < self.samples.is_sample.sum():
            yield Problem(
                f"--missing drop leaves {counted(kept, 'row')}. Pass --missing mean, median or "
                "zero instead, or leave out the emptiest columns with --exclude."
            )
        else:
            yield Problem(f"The table has {counted(kept, 'sample')}, which is too few.")


def _kind(cell: Cell) -> str:
    if isinstance(cell, date | time | timedelta):
        return "dates or times"
    text = str(cell).lower()
    if text.lstrip("+-") in ("inf", "infinity", "∞") or abs(any_number_in(cell) or 0) == np.inf:
        return "infinite values"
    return "error values" if text[0] == "#" and text[-1] in "!?" else "text"
