"""Writes small tables in every supported form, and reads them back."""

import csv
import io
import shlex

import pytest
import xlsxwriter
import xlwt

from reportgen.data import read_dataset
from reportgen.errors import Refusal
from reportgen.settings import Reading

FORMS = ["csv", "tsv", "txt", "xlsx", "xls"]
HEADER = ["地区", "食品", "衣着", "居住"]
BODY = [
    ["北京", 69.5, 22.25, 19],
    ["天津", 66.25, 17.5, 17],
    ["河北", 39.5, 14.75, 13],
    ["山西", 35.75, 14.5, 14],
]
IDS = [row[0] for row in BODY]
VALUES = [row[1:] for row in BODY]


def write(folder, rows, form="csv", *, encoding="utf-8-sig", delimiter=None, merges=()):
    """A cell is a value, or in a workbook (value, number format). A merge is as in XlsxWriter."""
    path = folder / f"table.{form}"
    cells = [
        (r, c, *(cell if isinstance(cell, tuple) else (cell, "General")))
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if cell != ""
    ]
    if form == "xlsx":
        with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
            sheet = book.add_worksheet("数据")
            for area in merges:
                sheet.merge_range(*area, "")
            for r, c, value, code in cells:
                put = sheet.write_string if isinstance(value, str) else sheet.write
                put(r, c, value, book.add_format({"num_format": code}))
    elif form == "xls":
        book = xlwt.Workbook(style_compression=2)
        sheet = book.add_sheet("数据", cell_overwrite_ok=True)
        for top, left, bottom, right in merges:
            sheet.merge(top, bottom, left, right)
        for r, c, value, code in cells:
            sheet.write(r, c, value, xlwt.easyxf(num_format_str=code))
        book.save(path)
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter or ("," if form == "csv" else "\t")).writerows(rows)
        path.write_bytes(text.getvalue().encode(encoding))
    return path


def text_file(folder, text, name="table.csv", encoding="utf-8-sig"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    return path


def read(path, **options):
    return read_dataset(path, Reading(**options))


def refusal(path, **options):
    with pytest.raises(Refusal) as caught:
        read(path, **options)
    return str(caught.value)


def suggested(message):
    words = shlex.split(message.splitlines()[-1].partition("options: ")[2])
    options = {"exclude": ()}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        name = flag[2:].replace("-", "_")
        options[name] = (*options[name], value) if name == "exclude" else value
    return options


def notes(dataset):
    return {finding.key: dict(finding.values) for finding in dataset.notes}


def assert_is_the_table(dataset):
    assert list(dataset.ids) == IDS
    assert dataset.values.tolist() == VALUES
