"""What Word and the tools that merge documents do to a chapter, and need of a refresh."""

from copy import deepcopy
from datetime import datetime, timedelta, timezone

import pytest
from docx.oxml import parse_xml

from reportgen import clock
from tests.refresh.chapters import RESULTS, say
from tests.refresh.word import Word, drop, findings, make, qn, run

EFFECT = say("effect", r"The effect $\eta^2+\frac{a}{b_i}$ is large.")


def test_a_sentence_that_lost_its_end_marker(generated, refreshed):
    thesis = Word(generated())
    drop(thesis.sentence("At radius")[-1])
    result = refreshed(thesis, **RESULTS["weak"])
    assert result.accepted.lines() == Word(generated(**RESULTS["weak"])).lines()


@pytest.mark.parametrize(
    "editor", ["Microsoft Office Word", "WPS Office_12.1.0", "Microsoft Word 12.0.0"]
)
@pytest.mark.parametrize(("old", "new", "kind"), [(EFFECT, "", "del"), ("", EFFECT, "ins")])
def test_a_formula_is_tracked_part_by_part(generated, refreshed, editor, old, new, kind):
    thesis = Word().paste(generated(extra=old)).saved_by(editor)
    result = refreshed(thesis, extra=new)
    (formula,) = result.pending.body.xpath("//w:p/m:oMath[m:f]")
    marks = [control[0].tag for control in formula.iter(qn("m:ctrlPr"))]
    assert marks == [qn(f"w:{kind}")] * 3
    assert {piece.getparent().tag for piece in formula.iter(qn("m:r"))} == {qn(f"w:{kind}")}
    assert result.accepted.lines() == Word(generated(extra=new)).lines()
    assert findings(result.path) == findings(thesis.save(result.path.with_name("before.docx")))

    back = refreshed(result.path, extra=old)
    assert back.accepted.lines() == thesis.lines()
    assert len(back.pending.body.xpath("//m:f")) == (2 if old else 0)


def test_a_formula_is_tracked_whole_for_libreoffice(generated, refreshed):
    thesis = Word(generated(extra=EFFECT)).saved_by("LibreOffice/7.4.7.2$Linux_X86_64")
    result = refreshed(thesis)
    assert len(result.pending.body.xpath("//w:del/m:oMath[m:f]")) == 1
    assert "formulas" in result.notices


def test_an_equation_and_its_replacement_each_have_a_paragraph(generated, refreshed):
    thesis = generated()
    for metric in "342":
        result = refreshed(thesis, metric=metric)
        assert result.pending.body.xpath("//w:p[count(.//m:oMathPara) > 1]") == []
        assert result.accepted.lines() == Word(generated(metric=metric)).lines()
        for settled in (result.accepted, result.rejected):
            assert len(settled.body.xpath("//w:tc[.//m:oMathPara]/w:p")) == 1
        thesis = result.path


@pytest.mark.parametrize("metric", ["2", "3", "4"])
def test_an_equation_that_word_has_merged_with_its_replacement(generated, refreshed, metric):
    pending = refreshed(generated(), metric="3").pending
    old, new = pending.body.xpath("//m:oMathPara")
    first, second = old.getparent(), new.getparent()
    second[1:1] = first[1:]
    drop(first)
    new[1:1] = [old.getprevious(), *old.findall(qn("m:oMath")), old.getnext()]
    drop(old)
    result = refreshed(pending, metric=metric)
    assert result.accepted.lines() == Word(generated(metric=metric)).lines()


def test_revisions_are_dated_in_local_time(generated, refreshed, monkeypatch):
    beijing = timezone(timedelta(hours=8))
    monkeypatch.setattr(clock, "now", lambda: datetime(2027, 3, 1, 7, 30, tzinfo=beijing))
    changes = refreshed(generated(), **RESULTS["score"]).pending.changes()
    assert {change.get(qn("w:date")) for change in changes} == {"2027-03-01T07:30:00Z"}


def test_a_text_box_gets_one_comment_outside_it(generated, refreshed):
    thesis = Word(generated()).reword("so the structure is strong", "which shows tight groups")
    content = make("txbxContent", make("p", *thesis.sentence("tight groups")))
    shapes = [
        parse_xml('<shape xmlns="urn:schemas-microsoft-com:vml"><textbox/></shape>') for _ in "ab"
    ]
    for shape in shapes:
        shape[0].append(deepcopy(content))
    thesis.paragraph("There are").addnext(make("p", make("r", make("pict", *shapes))))
    result = refreshed(thesis, **RESULTS["weak"])
    assert len(result.pending.comments()) == 1
    assert not result.pending.body.xpath("//w:txbxContent//w:commentReference")
    assert "0.664" not in result.accepted.text()


def test_copies_beside_generated_text_and_of_a_dropped_sentence(generated, refreshed):
    thesis = Word(generated())
    thesis.paragraph("We use DBSCAN").append(run(" There are 3 clusters of 90 samples in all."))
    thesis.document.add_paragraph("In short: Cluster 2 has 20 members.")
    changed, gone = sorted(refreshed(thesis, **RESULTS["fewer"]).pending.comments())
    assert changed.endswith("There are 2 clusters of 91 samples in all.")
    assert "no longer has" in gone
