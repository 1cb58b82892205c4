"""Theses put together by docxcompose, with bookmarks of their own or with two chapters."""

import pytest
from docxcompose.composer import Composer

from reportgen import Refusal
from tests.refresh.chapters import RESULTS
from tests.refresh.word import END, ID, START, Word, drop, make, qn

OPEN = {
    "none": [],
    "contents": ["_Toc1", "_Ref1"],
    "five": [f"OLE_LINK{number}" for number in range(5)],
}
EDITORS = {
    "none": lambda word: word,
    "drops empty bookmarks": Word.drop_empty_bookmarks,
    "writes starts first": lambda word: word.reorder_markers(START),
    "writes ends first": lambda word: word.reorder_markers(END),
}


def composed(*chapters, open_bookmarks=()):
    """A thesis whose bookmarks open before the chapters and close after them."""
    thesis = Word()
    thesis.document.add_heading("Introduction")
    before = thesis.document.add_paragraph("My own words.")._p
    after = thesis.document.add_heading("Conclusion")._p
    for number, name in enumerate(open_bookmarks):
        before.append(make("bookmarkStart", id=number, name=name))
        after.append(make("bookmarkEnd", id=number))
    composer = Composer(thesis.document)
    for chapter in chapters:
        composer.insert(thesis.body.index(after), Word(chapter).document)
    return thesis


@pytest.mark.parametrize("editor", EDITORS)
@pytest.mark.parametrize("names", OPEN)
def test_bookmarks_open_around_the_chapter(generated, refreshed, names, editor):
    thesis = EDITORS[editor](composed(generated(), open_bookmarks=OPEN[names]))
    result = refreshed(thesis, **RESULTS["more"])
    assert result.accepted.lines() == composed(generated(**RESULTS["more"])).lines()
    assert result.report.comments == result.report.unplaced == []


def test_anchors_that_a_later_save_has_broken_are_refused(
    generated, refreshed, libreoffice, tmp_path
):
    thesis = composed(generated(), open_bookmarks=OPEN["contents"]).save(tmp_path / "merged.docx")
    (saved,) = libreoffice.resave(thesis, "save")
    with pytest.raises(Refusal) as caught:
        refreshed(saved, **RESULTS["more"])
    assert caught.value.problems[0].key == "refresh.anchors_broken"


def test_the_students_edits_and_bookmarks_in_such_a_thesis(generated, refreshed):
    thesis = composed(generated(), open_bookmarks=OPEN["five"])
    thesis.reword("so the structure is strong", "which shows tight groups")
    thesis.run("tight groups").addnext(make("bookmarkEnd", id=9000))
    thesis.run("tight groups").addnext(make("bookmarkStart", id=9000, name="_GoBack"))
    result = refreshed(thesis, **RESULTS["values"])
    expected = composed(generated(**RESULTS["values"]))
    expected.reword("so the structure is strong", "which shows tight groups")
    assert result.accepted.lines() == expected.lines()
    (end,) = result.pending.body.xpath("//w:bookmarkEnd[@w:id='0']")
    assert end.getparent() is end.getroottree().getroot()[0][-2]


def test_a_value_whose_end_has_strayed_is_not_looked_for_further_on(generated, refreshed):
    thesis = Word(generated(sizes=(1, 1, 1)))
    end = thesis.run("3", thesis.paragraph("There are")).getnext()
    thesis.run(" samples in all.").addprevious(end)
    accepted = refreshed(thesis, sizes=(40, 50)).accepted
    assert "There are 2 clusters of 90 samples in all." in accepted.text()


def test_a_label_whose_end_has_strayed_lends_only_its_number(generated, refreshed):
    thesis = Word(generated())
    label = thesis.paragraph("Sizes").find(START)
    (end,) = thesis.body.xpath(f"//w:bookmarkEnd[@w:id='{label.get(ID)}']")
    thesis.paragraph("This is the").append(end)
    accepted = refreshed(thesis, **RESULTS["more"]).accepted
    assert accepted.lines() == Word(generated(**RESULTS["more"])).lines()


def test_without_rosters_all_that_is_lacking_is_inserted_with_a_notice(generated, refreshed):
    thesis = Word(generated()).delete_sentence("Cluster 1 has").drop_empty_bookmarks()
    result = refreshed(thesis, **RESULTS["weak"])
    assert "Cluster 1 has 25 members." in result.accepted.text()
    assert "rosters_dropped" in result.notices


def test_no_comment_is_made_twice_where_empty_bookmarks_are_dropped(generated, refreshed):
    thesis = Word(generated()).reword("so the structure is strong", "which shows tight groups")
    saved = refreshed(thesis, **RESULTS["weak"]).accepted.drop_empty_bookmarks()
    assert len(refreshed(saved, **RESULTS["weak"]).pending.comments()) == 1


OTHER_DATA = {"sizes": (7, 6), "score": "0.555", "tag": "other"}


@pytest.mark.parametrize("fourth", [{}, OTHER_DATA])
def test_of_two_chapters_only_the_reports_own_is_refreshed(generated, refreshed, fourth):
    second = generated(chapter=4, **fourth)
    result = refreshed(composed(generated(), second), **RESULTS["more"])
    assert result.accepted.lines() == composed(generated(**RESULTS["more"]), second).lines()
    assert result.report.comments == []
    assert "one_of_twins" in result.notices


def test_the_second_of_two_chapters_can_be_refreshed(generated, refreshed):
    new = {**OTHER_DATA, "score": "0.111", "chapter": 4}
    result = refreshed(composed(generated(), generated(chapter=4, **OTHER_DATA)), **new)
    assert result.accepted.lines() == composed(generated(), generated(**new)).lines()


def pasted_in_word(*chapters):
    """Word leaves out a pasted bookmark whose name the file already has."""
    thesis, names = Word(), set()
    for chapter in chapters:
        thesis.paste(chapter)
    for start in list(thesis.body.iter(START)):
        if start.get(qn("w:name")) in names:
            drop(thesis.body.xpath(f"//w:bookmarkEnd[@w:id='{start.get(ID)}']")[0])
            drop(start)
        names.add(start.get(qn("w:name")))
    return thesis


def test_the_first_of_two_chapters_pasted_in_word(generated, refreshed):
    second = generated(chapter=4, **OTHER_DATA)
    result = refreshed(pasted_in_word(generated(), second), **RESULTS["score"])
    assert (
        result.accepted.lines()
        == Word(generated(**RESULTS["score"])).lines() + Word(second).lines()
    )


@pytest.mark.parametrize(
    ("merge", "second", "new"),
    [
        (composed, 3, {}),  # both have its number
        (composed, 4, {"chapter": 5}),  # neither has
        (composed, 4, OTHER_DATA),  # one has its number, and the other its values
        (pasted_in_word, 4, {"chapter": 4, **OTHER_DATA}),  # it has lost most of its anchors
    ],
)
def test_any_doubt_between_two_chapters_stops_it(generated, refreshed, merge, second, new):
    thesis = merge(generated(), generated(chapter=second, **OTHER_DATA))
    with pytest.raises(Refusal) as refusal:
        refreshed(thesis, **new)
    (problem,) = refusal.value.problems
    assert (problem.key, problem.values["titles"]) == ("refresh.twin_chapters", ["Clusters"] * 2)
