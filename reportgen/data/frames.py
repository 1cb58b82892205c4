"""A pandas DataFrame as a .csv file, which is then read, checked and stored like any other."""

import csv

import pandas as pd

from reportgen.data.header import is_number
from reportgen.data.limits import MAX_FILE_MB, MB, check_extent
from reportgen.errors import Refusal
from reportgen.messages import Message

FILE_NAME = "data.csv"


def as_file(frame: pd.DataFrame) -> tuple[str, bytes]:
    """The file's name and content. An index with a name or with labels comes first, as the IDs."""
    if not isinstance(frame, pd.DataFrame):
        raise Refusal(Message("data.file.not_table", kind=type(frame).__name__))
    check_extent(*frame.shape)
    index = frame.index
    names: list[object] = list(frame.columns)
    columns = [column for _, column in frame.items()]
    if any(name is not None for name in index.names) or not pd.api.types.is_integer_dtype(index):
        names = [*index.names, *names]
        columns = [*(pd.Series(index.get_level_values(n)) for n in range(index.nlevels)), *columns]
    # As 32-bit floats they would be written in fewer digits, and read back as other numbers.
    exact = [c.astype(float) if pd.api.types.is_float_dtype(c) else c for c in columns]
    flat = pd.DataFrame({n: column.reset_index(drop=True) for n, column in enumerate(exact)})
    header = [_name(name) for name in names]
    text = flat.to_csv(
        index=False, header=header, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    content = text.encode("utf-8-sig", errors="backslashreplace")
    if len(content) > MAX_FILE_MB * MB:
        raise Refusal(Message("data.limit.size", file=FILE_NAME, most=MAX_FILE_MB))
    return FILE_NAME, content


def _name(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    name = " ".join(str(part) for part in parts if part is not None)
    if is_number(name):
        return f'="{name}"'  # a spreadsheet's mark for text, or the header would pass for a sample
    return name
