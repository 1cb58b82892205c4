"""Every later version must open this folder, so format-1.zip is never made again.

Its synthetic samples lie on a line: a0 to a3 at 0 to 3, b0 to b2 at 6 to 8, and one at 40. It was
run unscaled, with eps 1.5 and min_samples 3.
"""

import shutil
from pathlib import Path

import pytest

from reportgen.revise.stored import open_result
from tests.revise.folders import diff, edit_manifest, manifest, reportgen, rerun, table
from tests.support import docx_text, records, rows, write_table


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path / "old")
    return tmp_path / "old"


def test_a_folder_of_format_1_serves_every_command(old, tmp_path):
    reportgen("verify", old)
    samples = write_table(tmp_path / "new.csv", [7.5, 20], names=["x"])
    reportgen("assign", old, samples, "-o", tmp_path / "assigned.xlsx")
    assigned = records(rows(tmp_path / "assigned.xlsx"))
    assert [(row["label"], row["cluster"]) for row in assigned] == [(1, 2), (-1, "")]
    new = rerun(old, "--eps", 3)
    (event,) = diff(old, new)["clusters"]
    assert (event["kind"], event["old_sizes"], event["new_sizes"]) == ("merged", [4, 3], [7])
    reportgen("refresh", old / "report.docx", new, "-o", tmp_path / "new.docx")
    assert docx_text(tmp_path / "new.docx") != docx_text(old / "report.docx")


def test_a_plain_rerun_changes_nothing(old):
    new = rerun(old, "--to", "html")
    found = diff(old, new)
    assert [change["key"] for change in found["settings"]] == ["to"]
    assert (found["metrics"], found["moved"], found["verdict"]) == ([], [], None)
    assert manifest(new)["settings"]["analysis_id"] == manifest(old)["settings"]["analysis_id"]


def test_its_cluster_0_becomes_1_whatever_its_size(old, tmp_path):
    positions = {f"b{n}": 6 + n for n in range(6)} | {f"a{n}": n for n in range(4)}
    data = table(tmp_path / "grown.csv", positions)
    new = rerun(old, "--data", data, "--to", "html", "--name", "0=West")
    assert manifest(new)["cluster_numbers"] == [2, 1]
    assert manifest(new)["settings"]["cluster_names"] == {"1": "West"}


def test_an_excluded_first_column_still_gives_its_ids(old):
    edit_manifest(old, lambda content: content["settings"].update(exclude=["id"]))
    assert open_result(old).dataset().ids[0] == "a0"
