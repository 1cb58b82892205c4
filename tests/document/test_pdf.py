import re
import subprocess

import pytest
import typst
from pypdf import PdfReader

from reportgen.settings import Layout
from tests.document.chapters import build, draw_picture, pdf_pages


def squeezed(text):
    return re.sub(r"\s", "", text)


def font_names(folder):
    sheets = PdfReader(folder / "report.pdf").pages
    fonts = [
        font.get_object() for sheet in sheets for font in sheet["/Resources"]["/Font"].values()
    ]
    return {font["/BaseFont"].partition("+")[2] for font in fonts}


def test_the_numbering_is_that_of_the_other_formats(chinese):
    text = squeezed("".join(pdf_pages(chinese)))
    for piece in (
        "第3章DBSCAN聚类分析张三3.1数据与方法",
        "见表3-1和图3-1。“邻域”由式(3-1)给出[1,2]，结果见第3.2节。",
        "3.2.1汇总表3-1聚类结果汇总表Table3-1Summaryoftheresult",
        "参考文献[1]EsterM",
    ):
        assert piece in text


def test_the_page_is_a4_with_an_outline(chinese):
    reader = PdfReader(chinese / "report.pdf")
    assert list(reader.pages[0].mediabox)[2:] == pytest.approx([595.28, 841.89], abs=0.01)
    assert squeezed(reader.outline[0].title) == "第3章DBSCAN聚类分析"


def test_a_long_table_repeats_its_header_and_loses_no_row(english):
    sheets = [sheet for sheet in pdf_pages(english) if re.search(r"S\d\d", sheet)]
    assert len(sheets) > 1
    assert all("SampleValueLabel" in squeezed(sheet) for sheet in sheets)
    assert re.findall(r"S(\d\d)", "".join(sheets)) == [f"{n:02}" for n in range(1, 61)]
    assert "Note: the data" in sheets[-1]
    continued = ["Table 1 (continued)" in sheet for sheet in sheets]
    assert continued == [False] + [True] * (len(sheets) - 1)


def test_no_page_break_strands_a_row_or_a_lead_in(tmp_path):
    """Tables and runs of text of every length about a page's, so that some end just past one."""
    parts = []
    for length in range(30, 40):
        rows = "".join(f"| row{n} |\n" for n in range(length))
        parts.append(f"| h |\n|--|\n{rows}\n: T {{#tbl-{length}}}")
    parts += [
        f"Lead{n}:\n\n$$\\frac{{a}}{{b}}$$ {{#eq-{n}}}" + "\n\nx" * (n % 3) for n in range(90)
    ]
    build(tmp_path, "\n\n".join(parts), lang="en", to=("pdf",))
    for sheet in pdf_pages(tmp_path):
        assert all(piece.count("row") != 1 for piece in sheet.split("Table"))
        assert sheet.count("Lead") == len(re.findall(r"\(\d+\)", sheet))


def test_text_fills_the_page_before_a_tall_figure(tmp_path):
    draw_picture(tmp_path / "tall.png", (10, 18))
    body = "Before.\n\n" * 15 + "![Tall](tall.png){#fig-t}\n\nAfter.\n\n## Next\n\nLater."
    build(tmp_path, body, lang="en", to=("pdf",))
    first, second, *_ = pdf_pages(tmp_path)
    assert "After." in first and "Next" not in first
    assert "Figure 1. Tall" in second


def test_the_folder_alone_has_every_glyph(tmp_path):
    text = "Sales in 北京 and 臺灣"
    build(tmp_path, f"# {text}\n\n{text}", lang="en", to=("pdf",))
    fonts = tmp_path / "_document" / "report" / "fonts"
    assert sum(path.stat().st_size for path in fonts.iterdir()) < 100_000
    # PDF/A makes a missing glyph an error.
    options = {"ignore_system_fonts": True, "pdf_standards": "a-2b"}
    assert typst.compile(text.encode(), font_paths=[str(fonts)], **options).startswith(b"%PDF")
    with pytest.raises(typst.TypstError):
        typst.compile(text.encode(), **options)
    assert any(name.startswith(("NotoSerifSC", "SimSun")) for name in font_names(tmp_path))


def test_a_font_or_glyph_that_is_lacking_gets_a_notice(tmp_path, caplog):
    # U+0378 is unassigned, and Typst's own fonts have the integral sign.
    build(tmp_path, "\u0378 ∯", to=("pdf",), layout=Layout(body_font="No Such Font"))
    assert {record.msg.key: record.msg.values for record in caplog.records} == {
        "document.fonts.no_glyph": {"characters": ["\u0378 (U+0378)"]},
        "document.fonts.not_installed": {"font": "No Such Font"},
    }


def test_a_wide_table_and_its_note_stay_between_the_margins(tmp_path, program):
    rows = ["|" + " h |" * 8, "|" + ":--|" * 8, "|" + f" {'w' * 30} |" * 8]
    body = "\n".join(rows) + f"\n\n: Wide {{#tbl-w}}\n\n::: {{.note}}\n{'note ' * 60}\n:::\n\n"
    build(tmp_path, body + "x" * 200, lang="en", to=("pdf",))
    command = [program("pdftotext"), "-bbox", tmp_path / "report.pdf", "-"]
    boxes = subprocess.run(command, check=True, capture_output=True).stdout.decode()
    edges = [float(x) for x in re.findall(r'x(?:Min|Max)="([-\d.]+)"', boxes)]
    assert (min(edges), max(edges)) == pytest.approx((85, 510), abs=3)
    assert "".join(pdf_pages(tmp_path)).count("w") == 240


def test_the_text_beside_a_formula_is_unchanged(tmp_path):
    build(tmp_path, "记为$2$；其余$3$为零，即$4$：完。", to=("pdf",))
    assert squeezed(pdf_pages(tmp_path)[0]) == "记为2；其余3为零，即4：完。1"
