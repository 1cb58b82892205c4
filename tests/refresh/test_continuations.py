"""Tables that come in parts, and the marks that the document's filters add."""

from itertools import permutations

import pytest

from tests.refresh.chapters import RESULTS, say, table
from tests.refresh.word import Word, findings


def chapter(rows=60, value="1.5", header="Value", before=0):
    blocks = ["# T", "Text."]
    blocks += [table(f"t{n}", "Small", ["A", "B"], [["a", "1"]]) for n in range(before)]
    if rows:
        blocks.append(table("t", "Long", ["Row", header], [[f"r{n}", value] for n in range(rows)]))
    return {"body": "\n\n".join([*blocks, say("end", "The end.")]), "field": False}


@pytest.mark.parametrize(("old", "new"), list(permutations((0, 10, 60, 90), 2)))
def test_a_table_that_gains_or_loses_parts_is_as_the_new_report_has_it(
    generated, refreshed, old, new
):
    result = refreshed(generated(**chapter(old)), **chapter(new))
    assert result.accepted.lines() == Word(generated(**chapter(new))).lines()
    assert result.reasons == [] and findings(result.path) == []


@pytest.mark.parametrize("change", [{"value": "2.5"}, {"header": "Score"}, {"before": 1}])
def test_every_part_follows_its_values_header_and_number(generated, refreshed, change):
    result = refreshed(generated(**chapter()), **chapter(**change))
    assert result.accepted.lines() == Word(generated(**chapter(**change))).lines()
    assert f"Table 3-{change.get('before', 0) + 1} (continued)" in result.accepted.lines()


def test_parts_are_known_after_libreoffice_saves_them(generated, refreshed, libreoffice, tmp_path):
    (thesis,) = libreoffice.resave(Word(generated(**chapter())).save(tmp_path / "t.docx"), "save")
    lines = refreshed(thesis, **chapter(10)).accepted.lines()
    assert list(filter(None, lines)) == Word(generated(**chapter(10))).lines()


def test_a_new_caption_takes_the_chapter_that_the_student_typed(generated, refreshed):
    thesis = Word(generated(field=False))
    before_hyphen = "[following-sibling::*[1][w:t='-' or w:noBreakHyphen]]"
    for digit in thesis.body.xpath(f"//w:r{before_hyphen}/w:t[.='3']"):
        digit.text = "5"
    accepted = refreshed(thesis, field=False, **RESULTS["more"]).accepted.text()
    assert "is in Table 5-1 and Equation (5-2)." in accepted


def test_a_new_caption_takes_the_separator_of_the_thesis(generated, refreshed):
    thesis = Word(generated())
    for hyphen in thesis.body.xpath("//w:t[.='-']"):
        hyphen.text = "."
    accepted = refreshed(thesis, **RESULTS["more"]).accepted.text()
    assert "is in Table 3.1 and" in accepted and "Table 3.1. Noise points" in accepted


def test_standard_text_keeps_its_style_and_its_section_has_a_roster(generated, refreshed):
    def body(*keys):
        paragraphs = "\n\n".join(say(key, f"Method {key}.") for key in keys)
        return {"body": f"# T\n\n## Method\n\n::: {{.standard}}\n{paragraphs}\n:::"}

    result = refreshed(generated(**body("a")), **body("a", "b"))
    styles = [paragraph.style.name for paragraph in result.accepted.document.paragraphs]
    assert styles[2:] == ["Standard Text"] * 2
    assert "no_roster" not in result.notices
