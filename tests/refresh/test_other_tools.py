"""What Word and the tools that merge documents do to a chapter, and need of a refresh."""

from copy import deepcopy

import pytest
from docx.oxml import parse_xml

from tests.refresh.chapters import RESULTS, say
from tests.refresh.word import END, ID, START, Word, drop, findings, make, qn, run

EFFECT = say("effect", r"The effect $\eta^2+\frac{a}{b_i}$ is large.")


@pytest.mark.parametrize("new", ["first", "values", "more"])
def test_bookmark_ends_renumbered_as_docxcompose_does(generated, refreshed, new):
    thesis = Word(generated())
    for tag in (START, END):
        for number, marker in enumerate(thesis.body.iter(tag)):
            marker.set(ID, str(number))
    result = refreshed(thesis, **RESULTS[new])
    assert result.accepted.lines() == Word(generated(**RESULTS[new])).lines()
    assert result.pending.comments() == result.report.unplaced == []


def test_a_sentence_that_lost_its_end_marker(generated, refreshed):
    thesis = Word(generated())
    drop(thesis.sentence("At radius")[-1])
    result = refreshed(thesis, **RESULTS["weak"])
    assert result.accepted.lines() == Word(generated(**RESULTS["weak"])).lines()


@pytest.mark.parametrize(("old", "new", "kind"), [(EFFECT, "", "del"), ("", EFFECT, "ins")])
def test_a_formula_is_tracked_part_by_part_for_word(generated, refreshed, old, new, kind):
    thesis = Word().paste(generated(extra=old))  # python-docx's blank file was saved by Word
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
