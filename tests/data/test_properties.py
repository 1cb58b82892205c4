"""Seeded: see the profile in conftest.py."""

import contextlib
import tempfile
from pathlib import Path

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from reportgen.errors import Refusal
from tests.data.tables import BODY, FORMS, HEADER, read, write
from tests.support import settings_of, space_of

words = st.text("abXY019 北京é=,;'\"-_", min_size=1, max_size=6).map(str.strip).filter(bool)
amounts = st.integers(-(10**9), 10**9).map(lambda n: n / 100)
SPELLINGS = [
    repr,
    "{:,.2f}".format,
    "{:.12e}".format,
    lambda x: f"{x:,.2f}".translate(str.maketrans(",.", ".,")),
    lambda x: f"{x:.2f}".translate(str.maketrans("0123456789.-", "０１２３４５６７８９．－")),
]


@contextlib.contextmanager
def folder():
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@settings(max_examples=200)
@given(
    st.lists(words.filter(lambda w: '="' not in w), min_size=2, max_size=8, unique=True),
    st.integers(1, 4),
    st.sampled_from(FORMS),
    st.sampled_from([",", ";", "\t"]),
    st.sampled_from(["utf-8-sig", "utf-16", "gbk"]),
    st.sampled_from([float, *SPELLINGS]),
    st.booleans(),
    st.data(),
)
def test_a_table_in_any_form_reads_back_equal(
    ids, width, form, delimiter, encoding, spell, untidy, data
):
    column = st.lists(amounts, min_size=len(ids), max_size=len(ids), unique=True)
    values = np.array([data.draw(column) for _ in range(width)]).T.tolist()
    names = [f"指标{number}" for number in range(width)]
    rows = [["编号", *names], *([i, *map(spell, row)] for i, row in zip(ids, values, strict=True))]
    if untidy:
        rows = [["表1 样本"], [], *rows[:2], [], *rows[2:], ["注：合成数据"]]
    with folder() as place:
        path = write(place, rows, form, delimiter=delimiter, encoding=encoding)
        typed = "gbk" if encoding == "gbk" and form not in ("xlsx", "xls") else None
        dataset = read(path, id_column="编号", totals="keep", encoding=typed)
    assert list(dataset.ids) == ids
    assert list(dataset.feature_names) == names
    assert dataset.values.tolist() == values


@given(
    st.lists(st.tuples(st.integers(1, 7), st.integers(1, 7)), min_size=4, max_size=25), st.data()
)
def test_row_order_changes_no_core_or_noise_point(points, data):
    assume(all(len(set(axis)) > 1 for axis in zip(*points, strict=True)))
    rows = [[f"s{i}", x / 10, y / 10] for i, (x, y) in enumerate(points)]
    options = settings_of(eps=0.1, min_samples=3, normalization="none")

    def kinds(body):
        with folder() as place:
            dataset = read(write(place, [["id", "x", "y"], *body]))
        fit = options.method.fit(space_of(dataset.values, options), 0)
        return set(zip(dataset.ids, fit.details.is_core, fit.labels == -1, strict=True))

    assert kinds(rows) == kinds(data.draw(st.permutations(rows)))


def assert_result_or_refusal(path, **options):
    with contextlib.suppress(Refusal):
        dataset = read(path, **options)
        assert dataset.values.shape == (len(set(dataset.ids)), len(dataset.feature_names))
        assert dataset.values.size and np.isfinite(dataset.values).all()


@settings(max_examples=150)
@given(st.binary(max_size=200), st.sampled_from(FORMS), st.integers(0, 6000), st.booleans())
def test_any_bytes_give_a_result_or_a_refusal(junk, form, start, alone):
    with folder() as place:
        path = write(place, [HEADER, *BODY], form)
        good = b"" if alone else path.read_bytes()
        start %= len(good) + 1
        path.write_bytes(good[:start] + junk + good[start + len(junk) :])
        assert_result_or_refusal(path)


CELLS = [
    "",
    "",
    "a",
    "b",
    "x",
    "NA",
    "合计",
    "注：x",
    1,
    2,
    3.5,
    2020,
    "1,234",
    "5%",
    "1e999",
    "#REF!",
]
OPTIONS = {
    "header_row": st.sampled_from(["none", 1, 2, 5]),
    "id_column": st.sampled_from(["none", "a", "B", ""]),
    "group": st.sampled_from(["a", "x"]),
    "feature": st.sampled_from([("x",), ("a", "b")]),
    "exclude": st.sampled_from([("x",), ("C",)]),
    "missing": st.sampled_from(["drop", "mean", "median", "zero"]),
    "totals": st.sampled_from(["drop", "keep"]),
    "describe": st.sampled_from([("x",), ("a", "column C")]),
    "where": st.sampled_from([("a=1",), ("x=2020", "x=a"), ("column A=",)]),
    "period": st.sampled_from(["x", "column B"]),
    "panel": st.sampled_from(["track", "mean"]),
    "missing_code": st.sampled_from([(1.0,), ("x=2", "none")]),
    "lon": st.just("column B"),
    "lat": st.just("column C"),
    "decimal": st.sampled_from([".", ","]),
}


@settings(max_examples=400)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=7),
    st.sampled_from(["csv", "csv", "xls", "xlsx"]),
    st.fixed_dictionaries({}, optional=OPTIONS),
)
def test_any_cells_and_options_give_a_result_or_a_refusal(rows, form, options):
    with folder() as place:
        assert_result_or_refusal(write(place, rows, form), **options)
