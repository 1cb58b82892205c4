import shutil

import numpy as np
import openpyxl
import pytest

from reportgen.errors import Refusal
from reportgen.revise.assign import assign
from reportgen.revise.stored import open_result
from reportgen.revise.units import other_units
from tests.revise.folders import (
    POSITIONS,
    manifest,
    name_clusters,
    reportgen,
    run,
    run_on,
    table,
)
from tests.support import keys_of, records, rows


@pytest.fixture
def output(tmp_path):
    return tmp_path / "o.xlsx"


def refusal(result, data, output):
    with pytest.raises(Refusal) as raised:
        assign(result, data, output, {})
    return keys_of(raised.value.problems)


def test_a_row_joins_the_nearest_core_point_within_eps(result, tmp_path, output):
    name_clusters(result, "=West")
    new = tmp_path / "new.csv"
    new.write_text("id,note,x\n007,p,2.25\nedge,q,5.5\nout,r,5\n", encoding="utf-8")
    done = assign(result, new, output, {})[0]
    assert rows(output) == [
        ["id", "label", "distance", "ambiguous", "name", "cluster"],
        ["007", 0, 0.25, 0, "=West", 1],
        ["edge", 1, 1.5, 0, "", 2],
        ["out", -1, 2, 0, "", ""],
    ]
    assert (done.key, done.values["count"], done.values["total"]) == ("result.assign.done", 2, 3)


def test_a_row_within_reach_of_two_clusters_is_flagged(tmp_path, output):
    positions = {f"s{n}": x for n, x in enumerate([0, 1, 2, 5, 6, 7, 8])}
    options = ("--normalization", "none", "--eps", "2", "--min-samples", "2", "--brief")
    result = run(tmp_path, *options, positions=positions)
    reportgen("assign", result, table(tmp_path / "n.csv", {"n": 3.75}), "-o", output)
    assert rows(output)[1] == ["n", 1, 1.25, 1, 1]  # label 1 is the larger cluster


def test_it_scales_and_fills_as_the_original_but_reads_the_new_file_afresh(tmp_path, output):
    data = tmp_path / "old.csv"
    data.write_text("标题\n名,甲,乙\np,0,0\nq,1,10\nr,9,90\ns,10,100\n", encoding="gbk")
    options = ("--encoding", "gbk", "--header-row", "2", "--normalization", "minmax", "--brief")
    result = run_on(data, *options, "--metric", "manhattan", "--eps", "0.3", "--min-samples", "2")
    new = tmp_path / "new.csv"
    new.write_text("名,乙,甲\n新,80,8\n缺,,1\n", encoding="utf-8")
    reportgen("assign", result, new, "-o", output, status=2)
    reportgen("assign", result, new, "-o", output, "--missing", "mean")
    assert [row[:3] for row in rows(output)[1:]] == [
        ["新", 1, pytest.approx(0.2)],
        ["缺", -1, pytest.approx(0.4)],
    ]


def test_the_original_samples_get_their_own_labels_back(result, output):
    stored = open_result(result)
    reportgen("assign", result, stored.input_path, "-o", output)
    labels = [row["label"] for row in records(rows(output))]
    assert labels == stored.snapshot().labels.tolist() == [0] * 5 + [1] * 4 + [2] * 4 + [-1]


def test_a_tree_is_refused(tree, tmp_path, output):
    assert refusal(tree, table(tmp_path / "new.csv", {"n": 2}), output) == ["methods.cannot_assign"]
    assert not output.exists()


@pytest.mark.parametrize("far", [24, 41], ids=["other labels", "same labels"])
def test_a_folder_whose_data_changed_is_refused(result, output, far):
    data = table(open_result(result).input_path, POSITIONS | {"=far": far})
    assert refusal(result, data, output) == ["result.assign.data_changed"]


def test_only_its_own_untouched_output_is_replaced(result, tmp_path, output):
    new = table(tmp_path / "new.csv", {"n": 2})
    workbook = result / manifest(result)["workbook"]
    assert refusal(result, new, workbook) == ["result.output.is_source"]
    copy = shutil.copy(workbook, tmp_path / "mydata.xlsx")
    assert refusal(result, new, copy) == ["result.output.not_ours"]
    assert copy.read_bytes() == workbook.read_bytes()

    assign(result, new, output, {})
    assign(result, table(new, {"n": 7}), output, {})
    assert rows(output)[1][:2] == ["n", 1]
    assert refusal(result, output, output) == ["result.output.is_source"]
    book = openpyxl.load_workbook(output)
    book.active["H1"] = "my note"
    book.save(output)
    assert refusal(result, new, output) == ["result.output.not_ours"]


def test_new_data_in_other_units_is_refused_unless_it_is_meant(result, tmp_path, output):
    new = table(tmp_path / "new.csv", {name: 1000 * x for name, x in POSITIONS.items()})
    assert refusal(result, new, output) == ["result.other_units"]
    reportgen("assign", result, new, "-o", output, "--same-units")
    assert [row["label"] for row in records(rows(output))] == [0] + [-1] * 13


@pytest.mark.parametrize(
    ("factor", "shift", "is_other"),
    [(1, 0, False), (1.2, 0, False), (1, 60, False), (2.54, 0, True), (0.01, 0, True)],
)
def test_other_units_are_told_from_a_drift(factor, shift, is_other):
    heights = np.random.default_rng(0).normal(170, 8, (100, 1))
    assert bool(other_units(["x"], heights, heights[:20] * factor + shift)) == is_other
