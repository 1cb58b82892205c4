"""Opens a file, and hands it to the reader of its format."""

from pathlib import Path

from reportgen.data.grid import Grid
from reportgen.data.limits import MAX_FILE_MB, MB
from reportgen.errors import Refusal, nearest
from reportgen.results import Source
from reportgen.settings import Reading

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xlsm", ".xls")
ZIP = b"PK\x03\x04"
COMPOUND = b"\xd0\xcf\x11\xe0"  # holds an .xls, or an encrypted .xlsx


def read_grid(path: Path, settings: Reading) -> Grid:
    """The content decides the format: many an exported ".xls" is text or an .xlsx."""
    content = _content(path)
    if content.startswith(ZIP):
        from reportgen.data.xlsx import read_xlsx

        return read_xlsx(Source(path.name, content, format="workbook"), settings.sheet)
    if content.startswith(COMPOUND):
        from reportgen.data.xls import read_xls

        return read_xls(Source(path.name, content, format="workbook"), settings.sheet)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        raise Refusal(
            f"'{path.name}' is not an Excel workbook, though it is named as one. "
            "If it is text, rename it to .csv; otherwise save it again from Excel or WPS."
        )
    if settings.sheet is not None:
        raise Refusal(f"'{path.name}' is a text file and has no sheets. Leave out --sheet.")
    from reportgen.data.delimited import read_delimited

    return read_delimited(Source(path.name, content), settings.encoding)


def _content(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Refusal(f"'{path}' is a folder. Name the .csv, .xlsx or .xls file in it.")
        if not path.exists():
            tables = [p.name for p in path.parent.glob("*") if p.suffix.lower() in SUFFIXES]
            raise Refusal(f"There is no file '{path}'.{nearest(path.name, tables)}")
        if path.suffix.lower() not in SUFFIXES or not path.is_file():
            raise Refusal(
                f"'{path.name}' is not a kind of file that can be read. "
                f"Save the table as one of {', '.join(SUFFIXES)}."
            )
        if path.stat().st_size > MAX_FILE_MB * MB:
            raise Refusal(
                f"'{path.name}' is larger than the limit of {MAX_FILE_MB} MB. "
                "Keep only the rows and columns to cluster."
            )
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(
            f"Cannot open '{path}': {error.strerror}. If it is open in another program, close it."
        ) from None
    if not content:
        raise Refusal(f"'{path.name}' is empty.")
    return content
