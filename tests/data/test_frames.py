import numpy as np
import pandas as pd
import pytest

from tests.data.tables import problems, read

IDS = ["001", "1E3", "NA", "=1+1", 'a, "b"; c', "900000000000000001"]
VALUES = np.random.default_rng(0).normal(size=(6, 2)) * [1e-7, 1e12]


def test_floats_are_exact_and_ids_stay_text(tmp_path):
    frame = pd.DataFrame({"编号": IDS, "x": VALUES[:, 0], "y": VALUES[:, 1].astype("float32")})
    dataset = read(frame)
    assert (dataset.id_name, list(dataset.ids)) == ("编号", IDS)
    assert dataset.values.tolist() == frame[["x", "y"]].astype(float).to_numpy().tolist()
    stored = tmp_path / dataset.source.name
    stored.write_bytes(dataset.source.content)
    assert (read(stored).ids, read(stored).values.tolist()) == (IDS, dataset.values.tolist())


@pytest.mark.parametrize(
    ("index", "name", "first"),
    [(pd.Index(IDS), None, "001"), (pd.RangeIndex(5, 11, name="n"), "n", "5")],
)
def test_an_index_with_labels_or_a_name_holds_the_ids(index, name, first):
    dataset = read(pd.DataFrame(VALUES, index=index, columns=[400, 450]))
    assert (dataset.id_name, dataset.ids[0]) == (name, first)
    assert dataset.feature_names == ("400", "450")


def test_the_index_left_by_a_filter_is_not_the_ids():
    frame = pd.DataFrame({"id": list("abcd"), "x": [1, 5, 2, 7]})
    assert list(read(frame[frame.x > 1]).ids) == ["b", "c", "d"]


def test_a_panel_in_a_two_level_index():
    index = pd.MultiIndex.from_product([list("abc"), [2020, 2021]], names=["firm", "year"])
    dataset = read(pd.DataFrame(VALUES, index=index, columns=["x", "y"]), period="year")
    assert dataset.ids[1] == "a (2021)"


def test_it_is_checked_like_a_file():
    frame = pd.DataFrame(
        {
            "id": list("abc"),
            "x": pd.array([1, None, 3], dtype="Int64"),
            "y": [1, np.inf, 2],
            "z": list("uvu"),
        }
    )
    assert problems(frame) == {
        "some_not_numbers": ["C3"],
        "not_numbers": ["D2", "D3", "D4"],
        "blanks": ["B3"],
    }
    assert list(problems(pd.DataFrame(VALUES))) == ["ids.measurements"]
    assert list(problems(pd.DataFrame())) == ["table.empty"]
    assert list(problems(VALUES)) == ["file.not_table"]
