import pytest

from tests.data.tables import (
    notes,
    problem,
    problems,
    read,
    write,
)


def column(tmp_path, cells, form="tsv", **options):
    rows = [["id", "x"], *([f"s{i}", cell] for i, cell in enumerate(cells))]
    return write(tmp_path, rows, form, **options)


@pytest.mark.parametrize("form", ["csv", "tsv", "xlsx", "xls"])
@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "1,234", "12"], [1234.5, 1234, 12]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1.234,5", "1.234", "12"], [1234.5, 1234, 12]),
        (["1,5", "1,234"], [1.5, 1.234]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1\u00a0234,5", "2 000"], [1234.5, 2000]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["１２．５", "－３", "−4", "+5"], [12.5, -3, -4, 5]),
        (["12.3%", "7 %", "５％", "0"], [0.123, 0.07, 0.05, 0]),
        (["¥1,200.50", "-¥3"], [1200.5, -3]),
        (["1e38", "-1.5E-300", ".5"], [1e38, -1.5e-300, 0.5]),
        (["0.1", "-7", "2.5e-3", "123456789.12345678"], [0.1, -7, 0.0025, 123456789.12345678]),
        (["007", "5.", "+1"], [7, 5, 1]),
    ],
)
def test_spellings(tmp_path, form, cells, values):
    assert read(column(tmp_path, cells, form)).values[:, 0].tolist() == values


def test_a_comma_that_could_mean_either(tmp_path):
    path = column(tmp_path, ["1,234", "987"])
    found = problem(path)
    assert (found.cells, found.values["point"], found.values["comma"]) == (("B2",), 1234, 1.234)
    assert read(path, decimal=".").values[0, 0] == 1234
    assert read(path, decimal=",").values[0, 0] == 1.234


def test_a_point_that_could_mean_either_between_semicolons(tmp_path):
    path = column(tmp_path, ["1.234", "987"], "csv", delimiter=";")
    assert "doubtful_decimal" in problems(path)
    assert read(path, decimal=",").values[0, 0] == 1234


def test_another_column_settles_the_mark(tmp_path):
    rows = [["id", "x", "y"], ["a", "1.234", "0,5"], ["b", "987", "2"]]
    assert read(write(tmp_path, rows, "tsv")).values.tolist() == [[1234, 0.5], [987, 2]]


@pytest.mark.parametrize(
    "cell", ["2020_1", "10²", "½", "1,23,4", "3,5", "12 34", "<0.01", "1-2", "5万", "(3)", "0x1F"]
)
def test_what_is_not_a_number(tmp_path, cell):
    assert problem(column(tmp_path, ["1.5", "2.5", cell]), missing="zero").cells == ("B4",)


@pytest.mark.parametrize("cell", ["inf", "-Infinity", "1e999"])
def test_infinities(tmp_path, cell):
    found = problem(column(tmp_path, ["1", "2", cell]))
    assert (found.cells, found.values["kinds"][0].key) == (("B4",), "data.kind.infinities")


def test_percentages(tmp_path):
    dataset = read(column(tmp_path, [(0.5, "0%"), "12%"], "xlsx"))
    assert dataset.values[:, 0].tolist() == [0.5, 0.12]
    assert notes(dataset) == {"percent_columns": {"names": ("x",)}}
    assert problems(column(tmp_path, ["12%", "15", "3%"])) == {"mixed_percents": ["B3"]}
