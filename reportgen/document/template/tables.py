"""How a template's sample table is ruled, and how its text appears."""

from dataclasses import dataclass

from reportgen.document.template.appearance import Cascade, Format, commonest, text_of
from reportgen.document.wordml import Element, find, w

_THINNEST = 4


@dataclass(frozen=True)
class TableLook:
    """Rules are in eighths of a point, and 0 is none. The default is the three-line table."""

    outer: int = 12  # above and below
    header: int = 8
    rows: int = 0
    columns: int = 0
    sides: int = 0
    bold_header: bool = False


def read_table(table: Element, cascade: Cascade) -> tuple[TableLook, Format] | None:
    """A table's rules and the format of its text. None for one that only lays out a page."""
    rows = [row.findall(w("tc")) for row in table.findall(w("tr"))]
    if len(rows) < 2 or len(rows[-1]) < 2 or not all(rows):
        return None
    style = find(table, "w:tblPr/w:tblStyle")
    styles = cascade.chain(None if style is None else style.get(w("val")))
    first_row = "w:tblStylePr[@w:type='firstRow']"
    header_styles = [part for s in styles if (part := find(s, first_row)) is not None]

    def rule(row: int, column: int, side: str, in_table: str) -> int:
        """One side of a cell, as the cell, its row, the table or the table's style sets it."""
        cell = rows[row][column]
        places = [(cell, f"w:tcPr/w:tcBorders/w:{side}")]
        places.append((cell, f"../w:tblPrEx/w:tblBorders/w:{in_table}"))
        if row == 0:
            places += [(s, f"w:tcPr/w:tcBorders/w:{side}") for s in reversed(header_styles)]
        places += [(s, f"w:tblPr/w:tblBorders/w:{in_table}") for s in (table, *reversed(styles))]
        for holder, path in places:
            border = find(holder, path)
            if border is not None:
                return _weight(border)
        return 0

    def under(row: int) -> int:
        return max(rule(row, -1, "bottom", "insideH"), rule(row + 1, -1, "top", "insideH"))

    def text_format(cells: list[Element], table_styles: list[Element]) -> Format:
        paragraphs = [paragraph for cell in cells for paragraph in cell.findall(w("p"))]
        return commonest(
            (cascade.of_paragraph(p, table_styles), len(text_of(p))) for p in paragraphs
        )

    header = text_format(rows[0], styles + header_styles)
    look = TableLook(
        outer=rule(0, 0, "top", "top"),
        header=under(0) or under(min(1, len(rows) - 2)),
        rows=under(len(rows) - 2) if len(rows) > 2 else rule(1, 0, "insideH", "insideH"),
        columns=max(rule(-1, 0, "right", "insideV"), rule(-1, 1, "left", "insideV")),
        sides=rule(-1, 0, "left", "left"),
        bold_header=header.get("rPr/b") == {"val": "1"},
    )
    body = text_format([cell for row in rows[1:6] for cell in row], styles)
    return (look, body) if body and (look.outer or look.header) else None


def _weight(border: Element) -> int:
    if border.get(w("val")) in ("nil", "none") or border.get(w("color"), "").upper() == "FFFFFF":
        return 0
    return max(round(float(border.get(w("sz"), 0))), _THINNEST)
