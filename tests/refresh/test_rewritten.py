"""A chapter whose sections were renamed, merged, reordered or moved to an appendix."""

import random

import pytest

from tests.refresh.chapters import say, table
from tests.refresh.word import Word, findings, make, run

SIZES = (60, 30, 10)


def chapter(outline, new=False, sizes=SIZES):
    """Each word of the outline is a block: `#id` a heading, `a+b` a paragraph of sentences, `T`,
    `F` or `E` and an id a table, figure or equation, and `clusters` their paragraphs and table."""
    blocks = ["# Title {#sec-chapter}"]
    for word in outline.split():
        key = word.lstrip("#TFE")
        if word.startswith("#"):
            blocks.append(f"#{word[: -len(key)]} {'New' if new else 'Old'} {key} {{#sec-{key}}}")
        elif word.startswith("T"):
            blocks.append(table(key, f"About {key}", ["Row", "Value"], [["r", 2 if new else 1]]))
        elif word.startswith("F"):
            blocks.append(
                f"![{say(f'{key}.caption', f'View of {key}')}](scatter.png){{#fig-{key}}}"
            )
        elif word.startswith("E"):
            blocks.append(f"$${key}=1$$ {{#eq-{key}}}")
        elif word == "clusters":
            blocks += clusters(new, sizes)
        else:
            blocks.append(" ".join(sentence(key, new) for key in word.split("+")))
    return {"body": "\n\n".join(blocks)}


def sentence(key, new):
    text = f"{'Now' if new else 'Then'} {key} is <n>"
    extra = {"see": " in [@tbl-long]", "cite": " [@ward1963]", "also": " [@hubert1985]"}
    return say(key, text + extra.get(key, "") + ".", n=7 if new else 5)


def clusters(new, sizes):
    paragraphs, rows = [], []
    for key, size in enumerate(sizes):
        name = f"Class {key + 1}" if new else f"Cluster {key}"
        text = "<name> has <count> members." if new else "<name> holds <count> samples."
        paragraphs.append(say(f"profile/{key}", text, name=name, count=size))
        rows.append([f'[{key + 1}]{{.key key="{key}"}}' if new else key, size])
    return [*paragraphs, table("sizes", "Sizes", ["Group", "Count"], rows)]


OLD = (
    "a+b #data c+d Tdata #method e Ex f Ey #choice g+see Tlong Fcurve #results h Fmain"
    " #profiles i clusters #checks j+k Tchecks #limits l+m #software n"
)
NEW = (
    "b+o #data c Tdata #method e Ex #results h+i clusters Fmain #checks ##choice g Fcurve k+see"
    " Tfresh #summary p+l #appendix Tlong ##software d+n f Ey"
)


@pytest.fixture
def thesis(generated):
    return Word(generated(**chapter(OLD)))


@pytest.mark.parametrize("is_reworded", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_sections_in_any_order(thesis, generated, refreshed, seed, is_reworded):
    opening, *sections = OLD.split("#")
    random.Random(seed).shuffle(sections)
    new = chapter(" #".join([opening, *sections]), is_reworded)
    result = refreshed(thesis, **new)
    assert result.accepted.lines() == Word(generated(**new)).lines()
    assert result.report.comments == result.report.unplaced == []


@pytest.mark.parametrize("editor", [lambda word: word, Word.drop_empty_bookmarks])
def test_an_unedited_chapter_becomes_the_new_one(thesis, generated, refreshed, editor):
    new = Word(generated(**chapter(NEW, True)))
    result = refreshed(editor(thesis), **chapter(NEW, True))
    assert result.accepted.lines() == new.lines()
    assert result.accepted.paragraph("New choice").style == new.paragraph("New choice").style
    assert result.report.comments == result.report.unplaced == findings(result.path) == []
    for kept in (result.accepted, result.pending):
        assert refreshed(kept, **chapter(OLD)).accepted.lines() == thesis.lines()


@pytest.mark.parametrize("lang", ["en", "zh-CN"])
def test_sections_move_past_the_references_into_an_appendix(generated, refreshed, lang):
    old = chapter("#method cite+also #software a+b+c Tlong")
    new = chapter("#method cite+also #more #software a+b+c Tlong", True)["body"]
    new = new.replace("{#sec-more}", "{#sec-more .appendix}")
    result = refreshed(Word(generated(lang=lang, **old)), lang=lang, body=new)
    assert result.accepted.lines() == Word(generated(lang=lang, body=new)).lines()


def test_remarks_stay_with_their_clusters(thesis, refreshed):
    thesis.paragraph("Cluster 0 holds").append(run(" These are coastal."))
    thesis.paragraph("Cluster 1 holds").addnext(make("p", run("Those lie inland.")))
    thesis.paragraph("Cluster 2 holds").addnext(make("p", run("The last are remote.")))
    result = refreshed(thesis, **chapter(NEW, True, sizes=(61, 29, 8, 2)))
    lines = result.accepted.lines()
    first = lines.index("Class 1 has 61 members. These are coastal.")
    assert lines[first - 2 : first] == ["New results", "Now h is 7. Now i is 7."]
    assert lines[first + 1 : first + 6] == [
        "Class 2 has 29 members.",
        "Those lie inland.",
        "Class 3 has 8 members.",
        "The last are remote.",
        "Class 4 has 2 members.",
    ]
    assert "clusters_renumbered" in result.notices


def test_a_row_is_known_by_its_key_and_not_by_the_number_shown(thesis, refreshed):
    thesis.reword("30", "thirty", thesis.row("1"))
    result = refreshed(thesis, **chapter(NEW, True))
    assert {"1 | 60", "2 | thirty", "3 | 10"} < set(result.accepted.lines())


def test_the_report_is_arranged_around_a_reworded_sentence(thesis, generated, refreshed):
    thesis.reword("Then n", "In my view n")
    result = refreshed(thesis, **chapter(NEW, True))
    expected = Word(generated(**chapter(NEW, True))).reword("Now n", "In my view n")
    assert result.accepted.lines() == expected.lines()


def test_of_two_edited_passages_that_swap_places_one_stays_with_a_comment(generated, refreshed):
    thesis = Word(generated(**chapter("#one a b #two c d")))
    for key in "ac":
        thesis.paragraph(f"Then {key}").append(run(f" Mine on {key}."))
    result = refreshed(thesis, **chapter("#two c d #one a b", True))
    assert {"Now a is 7. Mine on a.", "Now c is 7. Mine on c."} < set(result.accepted.lines())
    assert result.reasons == ["moved_elsewhere"]
    assert [line for line in result.accepted.lines() if "Mine" not in line] == [
        *("Title", "New two", "Now d is 7.", "New one", "Now b is 7.")
    ]


def test_what_the_student_deleted_stays_deleted(thesis, generated, refreshed):
    thesis.delete_sentence("Then g is").delete_sentence("Then d is")
    accepted = refreshed(thesis, **chapter(NEW, True)).accepted
    expected = Word(generated(**chapter(NEW.replace(" g ", " ").replace("d+n", "n"), True)))
    assert accepted.text().split() == expected.text().split()


def test_the_students_cross_reference_follows_a_table_that_moves(thesis, refreshed):
    code = thesis.paragraph("Then see").xpath(".//w:instrText")[0].text
    field = make("fldSimple", run("Table 3-2"), instr=code)
    thesis.paragraph("Then h").extend([run(" Compare "), field])
    result = refreshed(thesis, **chapter(NEW, True))
    accepted = result.accepted
    label = accepted.paragraph("About long").xpath("w:bookmarkStart/@w:name")[0]
    assert "Compare Table 3-4" in accepted.text()
    assert label in accepted.paragraph("Compare").xpath("string(.//w:instrText)").split()
    assert "dangling" not in result.notices


def test_a_citation_in_a_kept_sentence_takes_its_new_number(generated, refreshed):
    thesis = Word(generated(lang="zh-CN", **chapter("cite"))).reword("Then", "Surely")
    new = chapter("also", True)["body"] + " " + say("other", "As [@ward1963] says.")
    result = refreshed(thesis, lang="zh-CN", body=new)
    assert "Surely cite is 5[2]." in result.accepted.text().replace(" [", "[")
    assert result.reasons == ["finding_gone"]


def test_an_edited_table_with_other_columns_is_followed_by_the_new_one(generated, refreshed):
    def body(*rows):
        return {"body": "# T\n\nText.\n\n" + table("t", "Caption", rows[0], rows[1:])}

    thesis = Word(generated(**body(["Label", "N"], ["a", "5"]))).reword("5", "five")
    result = refreshed(thesis, **body(["Class", "Name", "Count"], ["A", "x", "6"]))
    rows = [line for line in result.accepted.lines() if " | " in line]
    assert rows == ["Label | N", "a | five", "Class | Name | Count", "A | x | 6"]
    assert result.reasons == ["table_recast"]
    assert not result.accepted.body.xpath("w:tbl[following-sibling::*[1][self::w:tbl]]")
