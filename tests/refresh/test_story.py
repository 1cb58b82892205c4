"""The commands as a student uses them."""

import re
import shutil
import zipfile
from collections import Counter

import pytest

from reportgen.document import package
from reportgen.errors import Refusal
from reportgen.messages import Message
from reportgen.resources import TEMPLATES
from reportgen.revise.refreshing import refresh
from tests import support
from tests.refresh.word import Word, drop, findings, make, qn, run, text_of
from tests.revise.folders import reportgen, rerun
from tests.support import BLOBS, manifest_of

OWN = ["第1章 绪论", "已有研究得到3个簇，轮廓系数为0.664。", "第4章 结论"]


def clusters(folder):
    return manifest_of(folder)["metrics"]["n_clusters"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """A result with three clusters, and a rerun of it with more."""
    options = ("--eps", 0.3, "--min-samples", 10, "--chapter", 3, "--to", "docx")
    first = support.run(BLOBS, tmp_path_factory.mktemp("results"), *options)
    return first, rerun(first, "--eps", 0.135)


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


def edited(report, results):
    """A thesis with one sentence reworded, one deleted and a remark added. They are picked by their
    anchors, so that the test holds whatever the chapter says."""
    first, second = (Word(folder / "report.docx").sentences() for folder in results)
    alike, with_new_values = [], []
    for slot in (slot for slot in first if slot in second):
        old, new = (nodes[slot][0].get(qn("w:name")) for nodes in (first, second))
        is_prose = (
            text_of(first[slot][-2]).endswith("。")
            and len(first[slot][0].getparent()) > len(first[slot]) + 9
        )
        if is_prose and old[20:24] == new[20:24]:  # the same wording
            (alike if old == new else with_new_values).append(slot)
    thesis = in_a_thesis(report)
    sentences = thesis.sentences()
    thesis.reword("。", "，依笔者之见。", sentences[with_new_values[-1]][-2])
    thesis.paragraph("依笔者之见").addnext(make("p", run("这18个样本值得单独讨论。")))
    for node in sentences[alike[-1]]:
        drop(node)
    return thesis


def test_the_whole_story(results, libreoffice, tmp_path):
    first, second = results
    assert clusters(first) == 3 < clusters(second)

    draft = edited(first / "report.docx", results)
    (thesis,) = libreoffice.resave(draft.save(tmp_path / "thesis.docx"), "save")
    untouched = thesis.read_bytes()

    output = tmp_path / "new.docx"
    said = reportgen("refresh", thesis, second, "-o", output).stdout
    assert str(Message("refresh.heading.changes")) in said
    assert thesis.read_bytes() == untouched
    assert Word(output).reject().lines() == Word(thesis).lines()
    assert not Counter(findings(output)) - Counter(findings(thesis))

    # Accepted, it is the new report but for what the student did.
    accepted = Word(output).accept()
    expected = edited(second / "report.docx", results).save(tmp_path / "expected.docx")
    assert prose(accepted) == prose(Word(libreoffice.resave(expected, "save")[0]))
    assert set(OWN) <= set(accepted.lines())

    again = tmp_path / "again.docx"
    reportgen("refresh", output, second, "-o", again)
    assert again.read_bytes() == output.read_bytes()

    # The supervisor prefers the first result after all.
    (settled,) = libreoffice.resave(accepted.save(tmp_path / "accepted.docx"), "save")
    reportgen("refresh", settled, first, "-o", tmp_path / "back.docx")
    assert prose(Word(tmp_path / "back.docx").accept()) == prose(Word(thesis))


def test_a_skeleton_with_the_sections_in_another_order(results, tmp_path):
    skeleton = (TEMPLATES / "sections" / "report.qmd").read_text(encoding="utf-8")
    call = re.compile(r"{{ section\(.*?\) }}")
    calls = call.findall(skeleton)
    assert len(calls) > 3
    (tmp_path / "sections").mkdir()
    reordered = call.sub(lambda _: calls.pop(), skeleton)
    (tmp_path / "sections" / "report.qmd").write_text(reordered, encoding="utf-8")
    options = ("--templates", tmp_path, "--out", tmp_path / "results")
    folder = rerun(results[1], *options)
    reportgen("refresh", results[0] / "report.docx", folder, "-o", tmp_path / "new.docx")
    assert Word(tmp_path / "new.docx").accept().lines() == Word(folder / "report.docx").lines()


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


def problem_with(*arguments):
    with pytest.raises(Refusal) as refusal:
        refresh(*arguments)
    return refusal.value.problems[0]


def spoilt(change):
    return lambda good, bad: with_part(good, bad, "word/document.xml", change)


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda good, bad: None, "unreadable"),
        (lambda good, bad: bad.mkdir(), "unreadable"),
        (lambda good, bad: bad.write_bytes(b""), "damaged"),
        (lambda good, bad: bad.write_bytes(good.read_bytes()[:5000]), "damaged"),
        (lambda good, bad: bad.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)), "locked"),
        (lambda good, bad: shutil.copy(next(good.parent.glob("*.xlsx")), bad), "damaged"),
        (lambda good, bad: Word().save(bad), "no_anchors"),
        (spoilt(lambda xml: xml[:-20]), "damaged"),
        (spoilt(lambda xml: xml.replace(b"?>", b"?><!DOCTYPE a [<!ENTITY b 'c'>]>", 1)), "damaged"),
        (spoilt(lambda xml: xml.replace(b'"_rg1', b'"_rg2')), "newer_format"),
    ],
)
def test_a_thesis_that_cannot_be_used_is_refused(results, tmp_path, spoil, key):
    thesis, output = tmp_path / "thesis.docx", tmp_path / "new.docx"
    spoil(results[0] / "report.docx", thesis)
    assert problem_with(thesis, results[1], output).key == f"refresh.{key}"
    assert not output.exists()


def test_a_chapter_of_another_analysis_is_refused(results, generated, tmp_path):
    problem = problem_with(generated(), results[1], tmp_path / "new.docx")
    assert (problem.key, problem.values["found"]) == ("refresh.other_analysis", ["0a1b2c3d"])


@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_XML", "MAX_PARTS"])
def test_an_oversized_thesis_is_refused(results, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(package, limit, 5)
    problem = problem_with(results[0] / "report.docx", results[1], tmp_path / "new.docx")
    assert problem.key == "refresh.too_large"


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
    assert "the disk is full" in reportgen("refresh", *arguments, status=1).stderr
    assert list(tmp_path.iterdir()) == []
