"""The commands as a student uses them."""

import json
import re
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from reportgen.cli import main
from reportgen.document import package
from tests.refresh.word import Word, findings, make, run, text_of

BLOBS = Path(__file__).parents[2] / "examples" / "blobs.csv"
OWN = ["第1章 绪论", "已有研究得到3个簇，轮廓系数为0.664。", "第4章 结论"]


def reportgen(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def folder_of(result):
    return Path(result.stdout.splitlines()[-1])


def clusters(folder):
    return json.loads((folder / "manifest.json").read_text("utf-8"))["metrics"]["n_clusters"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """A result with three clusters, and a rerun of it with more."""
    out = ("--out", tmp_path_factory.mktemp("results"))
    options = ("--eps", 0.3, "--min-samples", 10, "--chapter", 3, "--to", "docx")
    first = folder_of(reportgen("run", BLOBS, *options, "--engine", "pandoc", *out))
    return first, folder_of(reportgen("rerun", first, "--eps", 0.135, *out))


def prose(word):
    """All but the numbered equations, which LibreOffice rewrites each time that it saves them."""
    return [line for line in word.lines() if not re.fullmatch(r" \| .* \| \(3-\d+\)", line)]


def in_a_thesis(chapter):
    thesis = Word()
    thesis.document.add_heading(OWN[0])
    thesis.document.add_paragraph(OWN[1])
    thesis.paste(chapter)
    thesis.document.add_heading(OWN[2])
    return thesis


def test_the_whole_story(results, libreoffice, tmp_path):
    first, second = results
    assert clusters(first) == 3 < clusters(second)

    draft = in_a_thesis(first / "report.docx")
    for key, aside in (("dbscan.noise", "，游离在外"), ("results.grade", "，照通行的标准")):
        ending = draft.slot(key)[-2]
        draft.reword("。", f"{aside}。", ending)
    draft.paragraph("游离在外").addnext(make("p", run("这18个样本值得单独讨论。")))
    deleted = "".join(map(text_of, draft.slot("dbscan.caveat.no_centres")))
    draft.delete_sentence(deleted)
    (thesis,) = libreoffice.resave(draft.save(tmp_path / "thesis.docx"), "save")
    untouched = thesis.read_bytes()

    output = tmp_path / "new.docx"
    said = reportgen("refresh", thesis, second, "-o", output).stdout
    assert "Table rows inserted" in said
    assert thesis.read_bytes() == untouched
    assert Word(output).reject().lines() == Word(thesis).lines()
    assert not Counter(findings(output)) - Counter(findings(thesis))

    # Accepted, it is the new report but for what the student did.
    metrics = json.loads((second / "manifest.json").read_text("utf-8"))["metrics"]
    accepted = Word(output).accept()
    expected = in_a_thesis(second / "report.docx").save(tmp_path / "expected.docx")
    expected = Word(libreoffice.resave(expected, "save")[0]).lines()
    differing = [line for line in accepted.lines() if line not in expected]
    assert len(differing) == 4
    report = Word(second / "report.docx")
    grade = "".join(map(text_of, report.slot("results.grade")))
    assert f"{metrics['n_noise']}个" in differing[0]
    assert "游离在外" in differing[0]
    assert differing[1] == "这18个样本值得单独讨论。"
    assert "照通行的标准" in differing[2]
    assert f"{metrics['silhouette']:.3f}" in differing[2]
    assert deleted not in accepted.text()
    assert len(accepted.lines()) == len(expected) + 1
    assert set(OWN) <= set(accepted.lines())
    assert any(comment.endswith(grade) for comment in accepted.comments())

    again = tmp_path / "again.docx"
    assert "No tracked changes." in reportgen("refresh", output, second, "-o", again).stdout
    assert again.read_bytes() == output.read_bytes()

    # The supervisor prefers the first result after all.
    (settled,) = libreoffice.resave(accepted.save(tmp_path / "accepted.docx"), "save")
    reportgen("refresh", settled, first, "-o", tmp_path / "back.docx")
    assert prose(Word(tmp_path / "back.docx").accept()) == prose(Word(thesis))


@pytest.mark.parametrize("fate", ["deleted", "edited"])
def test_the_results_word_file_is_rebuilt_without_the_folders_filters(results, tmp_path, fate):
    first, second = results
    folder = shutil.copytree(second, tmp_path / "result")
    if fate == "deleted":
        (folder / "report.docx").unlink()
    else:
        Word(folder / "report.docx").reword("0.135", "9.99").save(folder / "report.docx")
    for script in folder.rglob("*.lua"):
        script.write_text('error("a filter from the folder was run")', encoding="utf-8")
    reportgen("refresh", first / "report.docx", folder, "-o", tmp_path / "new.docx")
    assert Word(tmp_path / "new.docx").accept().lines() == Word(second / "report.docx").lines()


def test_the_same_bytes_at_a_fixed_time(results, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    output, written = tmp_path / "new.docx", []
    for _ in range(2):
        reportgen("refresh", results[0] / "report.docx", results[1], "-o", output)
        written.append(output.read_bytes())
    assert written[0] == written[1]
    assert {c.values()[2] for c in Word(output).changes()} == {"2023-11-14T22:13:00Z"}


def with_part(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))


def spoilt(change):
    return lambda good, bad: with_part(good, bad, "word/document.xml", change)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda good, bad: None, "Cannot read"),
        (lambda good, bad: bad.mkdir(), "Cannot read"),
        (lambda good, bad: bad.write_bytes(b""), "not a Word file"),
        (lambda good, bad: bad.write_bytes(good.read_bytes()[:5000]), "not a Word file"),
        (lambda good, bad: bad.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)), "password"),
        (lambda good, bad: shutil.copy(next(good.parent.glob("*.xlsx")), bad), "not a Word file"),
        (lambda good, bad: Word().save(bad), "no anchors"),
        (spoilt(lambda xml: xml[:-20]), "not a Word file"),
        (spoilt(lambda xml: xml.replace(b"?>", b"?><!DOCTYPE a [<!ENTITY b 'c'>]>", 1)), "not a"),
        (spoilt(lambda xml: xml.replace(b'"_rg1', b'"_rg2')), "newer reportgen"),
    ],
)
def test_a_thesis_that_cannot_be_used_is_refused(results, tmp_path, spoil, message):
    thesis, output = tmp_path / "thesis.docx", tmp_path / "new.docx"
    spoil(results[0] / "report.docx", thesis)
    assert message in reportgen("refresh", thesis, results[1], "-o", output, status=2).stderr
    assert not output.exists()


def test_a_chapter_of_another_analysis_is_refused(results, generated, tmp_path):
    said = reportgen("refresh", generated(), results[1], "-o", tmp_path / "new.docx", status=2)
    assert "only of 0a1b2c3d" in said.stderr


@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_XML", "MAX_PARTS"])
def test_an_oversized_thesis_is_refused(results, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(package, limit, 5)
    arguments = (results[0] / "report.docx", results[1], "-o", tmp_path / "new.docx")
    assert "too large" in reportgen("refresh", *arguments, status=2).stderr


def test_neither_the_thesis_nor_an_edited_output_is_written_over(results, tmp_path):
    thesis, output = tmp_path / "thesis.docx", tmp_path / "new.docx"
    shutil.copy(results[0] / "report.docx", thesis)
    reportgen("refresh", thesis, results[1], "-o", output)
    Word(output).accept().save(output)
    before = thesis.read_bytes(), output.read_bytes()
    for target, message in ((thesis, "would overwrite"), (output, "may hold your edits")):
        assert message in reportgen("refresh", thesis, results[1], "-o", target, status=2).stderr
    assert (thesis.read_bytes(), output.read_bytes()) == before
    assert sorted(tmp_path.iterdir()) == [output, thesis]


def test_a_failed_write_leaves_nothing_behind(results, tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "writestr", full_disk)
    arguments = (results[0] / "report.docx", results[1], "-o", tmp_path / "new.docx")
    assert "No space left" in reportgen("refresh", *arguments, status=1).stderr
    assert list(tmp_path.iterdir()) == []
