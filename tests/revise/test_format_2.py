"""Every later version must open this folder, so format-2.zip is never made again.

Its synthetic samples spend 1 to 4 (a0 to a3) and 100 to 140 (b0 to b4). K-means made two clusters
of the logarithms. The folder has a trimmed input, without the column `phone`; a name for cluster 1;
and the user's wording for one phrase, beside an unedited export of all the rest.
"""

import shutil
from pathlib import Path

import pytest

from tests.revise.folders import diff, manifest, reportgen, rerun
from tests.support import docx_text, records, rows, write_table


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-2.zip"), tmp_path / "old")
    return tmp_path / "old"


def test_it_verifies_and_assigns(old, tmp_path):
    assert manifest(old)["format"] == 2
    reportgen("verify", old)
    samples = write_table(tmp_path / "new.csv", [2.5, 115], names=["spending"])
    reportgen("assign", old, samples, "-o", tmp_path / "assigned.xlsx")
    assigned = records(rows(tmp_path / "assigned.xlsx"))
    assert [(row["cluster"], row["name"]) for row in assigned] == [(2, ""), (1, "Lavish")]


def test_a_rerun_keeps_its_names_and_wording_and_refreshes_its_chapter(old, tmp_path):
    new = rerun(old, "--name", "2=Thrifty")
    found = diff(old, new)
    assert (found["settings"], found["metrics"], found["moved"]) == ([], [], [])
    text = docx_text(new / "report.docx")
    assert all(words in text for words in ("Lavish", "Thrifty", "We asked 9 people."))
    reportgen("refresh", old / "report.docx", new, "-o", tmp_path / "new.docx")
    assert "Thrifty" in docx_text(tmp_path / "new.docx")
