from datetime import date, datetime, time

import pytest

from tests.data.tables import FORMS, read, refusal, write

IDS = ["001", "01", "1", "1E3", "NA", "null", "900000000000000001", "=1+1", "a\x0bb", "#N/A"]


@pytest.mark.parametrize("form", FORMS)
def test_text_ids_are_unchanged(tmp_path, form):
    dataset = read(write(tmp_path, [["id", "x"], *zip(IDS, range(10), strict=True)], form))
    assert list(dataset.ids) == list(dataset.raw[0].values) == IDS


@pytest.mark.parametrize("form", ["xlsx", "xls"])
def test_ids_read_as_the_spreadsheet_shows_them(tmp_path, form):
    shown = {
        "7": 7,
        "0007": (7, "0000"),
        "S-012": (12, '"S-"000'),
        "010-1234": (101234, "000\\-0000"),
        "1.10": (1.1, "0.00"),
        "1,234": (1234, "#,##0"),
        "3号": (3, 'General"号"'),
        "8": (8, "0_);[Red]\\(0\\)"),
        "202301010001": 202301010001,
        "900000000000000000": 9e17,
        "2024/3/5": (date(2024, 3, 5), "yyyy/m/d"),
        "2024年3月": (date(2024, 3, 1), 'yyyy"年"m"月";@'),
        "2024-03-05 08:07": (datetime(2024, 3, 5, 8, 7), "yyyy-mm-dd hh:mm"),
        "Mar-24": (date(2024, 3, 1), "mmm-yy"),
        "9:30": (time(9, 30), "h:mm"),
        "TRUE": True,
    }
    rows = [["id", "x"], *zip(shown.values(), range(len(shown)), strict=True)]
    assert list(read(write(tmp_path, rows, form), id_column="id").ids) == list(shown)


@pytest.mark.parametrize("form", ["xlsx", "xls"])
def test_dates_and_truth_values_are_not_features(tmp_path, form):
    day = (date(2024, 3, 5), "yyyy-mm-dd")
    rows = [["id", "x", "y", "z"], ["a", day, True, 1], ["b", day, False, 2]]
    dates, truths = refusal(write(tmp_path, rows, form)).problems
    assert (dates.values["kinds"][0].key, dates.cells) == ("data.kind.dates", ("B2", "B3"))
    assert truths.values["examples"].items[0].values == {"cell": "C2", "text": "TRUE"}


def test_an_unused_column_of_codes_stays_text(tmp_path):
    rows = [["id", "x", "code", "n"], ["a", 1, "007", 5], ["b", 2, "12", "NA"]]
    raw = read(write(tmp_path, rows), feature=("x",)).raw
    assert [list(column.values) for column in raw[2:]] == [["007", "12"], [5, "NA"]]
