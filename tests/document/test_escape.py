import re

from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.document.escape import document_line, escape
from tests.document.chapters import build, draw_picture, page, paragraphs, part, pdf_pages, select

AWKWARD = [
    "a|b",
    "{{< env HOME >}}",
    "{{< include _quarto.yml >}}",
    "x\n```{python}\nprint(1)\n```",
    "$a$ and $$b$$",
    "@ester1996 [@fig-x]",
    "<script>alert(1)</script> &amp; <!-- c -->",
    "*a* _b_ `c` ~d~ ^e^",
    "[a](b) ![c](d) [e]{.f} [^1]",
    "- x",
    "= x",
    "1. x",
    "...",
    "-1 -- --- 'q' \"q\"",
    "#set page(width: 1pt) // x",
    "C:\\new\\table \\",
    "{#tbl-x}",
    "::: {.note}",
    ": caption",
    "100% %s %1",
    "<picture 1>",
    "a\x0bb\x00c",
    "收入（元）/人",
]


def chapter(texts):
    """Each text as a heading, a paragraph, a live value, a cell and two captions."""
    sections = [
        f"## {text} {{#sec-{n}}}\n\n{text}\n\n[[{text}]{{.val key='v'}}]{{.say key='s{n}'}}\n\n"
        f"| h | h |\n|:--|--:|\n| {text} | {text} |\n\n: {text} {{#tbl-{n}}}\n\n"
        f"![{text}](dot.png){{#fig-{n}}}"
        for n, text in enumerate(map(escape, texts), 1)
    ]
    return "\n\n".join(sections)


def expected(texts, numbered_headings):
    lines = []
    for n, text in enumerate(map(document_line, texts), 1):
        lines += [f"{n} {text}" if numbered_headings else text, text, text, f"Table {n}. {text}"]
        lines += ["h", "h", text, text, f"Figure {n}. {text}"]
    return lines


def render_and_compare(folder, texts, engine, formats=("docx", "html")):
    draw_picture(folder / "dot.png", (0.5, 0.5))
    title, author = " ".join(texts), " ".join(reversed(texts))
    body = f"# {escape(title)} {{#sec-title}}\n\n{chapter(texts)}"
    options = {"engine": engine, "to": formats, "author": author, "analysis_id": "0a1b2c3d"}
    build(folder, body, title=title, lang="en", **options)
    top = [document_line(title), document_line(author)]
    assert [line for line in paragraphs(part(folder)) if line] == top + expected(texts, False)
    assert select(part(folder), "//wp:docPr/@descr") == [document_line(text) for text in texts]
    html = page(folder)
    shown = html.xpath("//main//*[self::h1|self::h2|self::p|self::figcaption|self::th|self::td]")
    assert [element.text_content() for element in shown] == top + expected(texts, True)
    assert html.findtext(".//title") == document_line(title)
    assert html.xpath("//img/@alt") == [document_line(text) for text in texts]


def test_line_breaks_become_spaces_and_other_controls_are_marked():
    assert escape("a\r\n\tb\x0bc\x00|\u3000") == "a b c\ufffd\\|\u3000"


def test_awkward_text_is_literal_in_every_format(tmp_path, engine):
    render_and_compare(tmp_path, AWKWARD, engine, ("docx", "html", "pdf"))
    printed = re.sub(r"\s", "", "".join(pdf_pages(tmp_path)))
    for text in AWKWARD:
        assert printed.count(re.sub(r"\s", "", document_line(text))) >= 7, text


PIECES = st.one_of(
    st.sampled_from(AWKWARD),
    st.text(st.characters(max_codepoint=0x7F), max_size=6),
    st.text(st.characters(), max_size=3),
)
TEXTS = (
    st.lists(PIECES, min_size=1, max_size=4).map("".join).map(lambda t: document_line(t).strip())
)
BATCHES = st.lists(TEXTS.filter(bool), min_size=20, max_size=20)


@settings(max_examples=6)
@given(BATCHES)
def test_any_text_is_literal_under_pandoc(tmp_path_factory, texts):
    render_and_compare(tmp_path_factory.mktemp("any"), texts, "pandoc")


@settings(max_examples=2)
@given(BATCHES)
def test_any_text_is_literal_under_quarto(tmp_path_factory, program, texts):
    program("quarto")
    render_and_compare(tmp_path_factory.mktemp("any"), texts, "quarto")
