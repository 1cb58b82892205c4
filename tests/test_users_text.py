"""Names, IDs and titles come out literally, through the whole run."""

import subprocess
import sys

import numpy as np
import pytest
from pypdf import PdfReader

import reportgen
from tests.support import docx_text, html_text, records, sheets, write_table

COLUMNS = ["a|b *c*", "$x^2$ {{< env HOME >}}", "_lead [@ester1996]"]
IDS = [
    "001",
    "1E3",
    "NA",
    "=1+1",
    "900000000000000001",
    "<b>x</b>",
    "{{ 7*7 }}",
    "- x",
    "```{python}",
    "'); exit(3) #",
    "\\end{x} & #1",
    "]{.val} [@fig-x] {#tbl-y}",
]
TITLE, AUTHOR, NAME = "T {{< include a.qmd >}} <i>", "*A* @b", "`n` $1 [x](y)"


@pytest.mark.parametrize("method", ["dbscan", "hierarchical"])
def test_awkward_text_stays_text(tmp_path, engine, method):
    values = np.random.default_rng(0).normal(size=(12, 3)) + np.repeat([[0], [30]], 6, axis=0)
    data = write_table(tmp_path / "#a 'b' $c {d}.csv", values, COLUMNS, IDS)
    folder = reportgen.run(
        data,
        out=tmp_path,
        method=method,
        engine=engine,
        to="html,docx,pdf",
        lang="en",
        title=TITLE,
        author=AUTHOR,
        cluster_names={0: NAME},
    ).folder

    pdf = "".join(page.extract_text() for page in PdfReader(folder / "report.pdf").pages)
    for text in (docx_text(folder / "report.docx"), html_text(folder / "report.html"), pdf):
        solid = "".join(text.split())
        expected = [*COLUMNS, *IDS, TITLE, AUTHOR, NAME, data.name]
        assert [words for words in expected if "".join(words.split()) not in solid] == []
    assert [row["id"] for row in records(sheets(folder)["Labels"])] == IDS
    script = subprocess.run([sys.executable, folder / f"repro_{method}.py"], capture_output=True)
    assert script.returncode == 0, script.stderr
