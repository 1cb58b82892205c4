"""Builds the reference DOCX from which the engines take styles, numbering and the page."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from reportgen.document.headings import number_headings
from reportgen.document.look import A4, POINTS_PER_CM, Look, chosen, look_of
from reportgen.document.package import Package, TooLarge
from reportgen.document.styles import Styles
from reportgen.document.wordml import (
    DOCUMENT,
    RELATIONS,
    Element,
    R,
    W,
    find,
    insert,
    put,
    value,
    w,
)
from reportgen.errors import Refusal, reason
from reportgen.messages import Message
from reportgen.resources import TEMPLATES
from reportgen.settings import Writing

MAX_UNPACKED_BYTES = 200 * 2**20
_PARTS = TEMPLATES / "document" / "docx"
_SIDES = ("top", "right", "bottom", "left")
_RUNNING = (w("headerReference"), w("footerReference"))
_KEPT_PARTS = {"styles", "numbering", "settings", "theme", "fontTable"}
_KEPT_OPTIONS = {
    w(name)
    for name in (
        "zoom",
        "mirrorMargins",
        "defaultTabStop",
        "evenAndOddHeaders",
        "characterSpacingControl",
        "compat",
        "themeFontLang",
    )
}


@dataclass(frozen=True)
class WordFacts:
    """What the filters need to know of the reference document. Lengths are in points."""

    style_ids: Mapping[str, str]
    body_style: str  # the name of the style whose id is that of Body Text
    plain_numbers: list[bool]
    text_width: float
    text_height: float
    table_size: float
    latin_font: str | None  # of table text; None where the theme chooses it


def build_reference(settings: Writing, chapter_label: str) -> tuple[Package, WordFacts]:
    path = settings.reference_doc
    if path is None:
        return _prepare(Package(), settings, chapter_label)
    try:
        return _prepare(Package.read(path, MAX_UNPACKED_BYTES), settings, chapter_label)
    except OSError as error:
        problem = Message("document.template.unreadable", path=path, reason=reason(error))
    except TooLarge:
        megabytes = MAX_UNPACKED_BYTES >> 20
        problem = Message("document.template.too_large", path=path, megabytes=megabytes)
    except (KeyError, ValueError):
        problem = Message("document.template.damaged", path=path)
    raise Refusal(problem)


def _prepare(package: Package, settings: Writing, chapter_label: str) -> tuple[Package, WordFacts]:
    look, forced = look_of(settings), chosen(settings)
    styles = Styles(package)
    styles.apply(look, forced)
    options = package.ensure("settings", (_PARTS / "settings.xml").read_bytes())
    if look.chinese and (languages := find(options, "w:themeFontLang")) is not None:
        # Under English Word's ja-JP, a theme would set Chinese in a Japanese font.
        languages.set(w("eastAsia"), look.tag)
    plain_numbers = number_headings(package, styles, settings.chapter, chapter_label)
    section = _keep_only_main_section(package, styles)
    width, height = _set_page(section, look, "margins" in forced)
    if _wants_page_numbers(package, section):
        _add_page_numbers(package, section, styles)
    table_type = styles.size("Table Text"), styles.latin_font("Table Text")
    return package, WordFacts(
        styles.ids, styles.body_name, plain_numbers, width, height, *table_type
    )


def _keep_only_main_section(package: Package, styles: Styles) -> Element:
    """Empties the template, but for the page set-up of the section where its chapters are."""
    body = find(package.xml(DOCUMENT), "w:body")
    if body is None:
        raise ValueError("no document body")
    section = _main_section(body, styles.ids["heading 2"])
    for part in section.findall(w("printerSettings")):
        section.remove(part)
    body[:] = [etree.Element(w("p")), section]
    running = {child.get(f"{{{R}}}id") for child in section}
    for name, kinds in ((RELATIONS, _KEPT_PARTS), ("_rels/.rels", {"officeDocument"})):
        links = package.xml(name)
        links[:] = [
            link
            for link in links
            if link.get("Type", "").rpartition("/")[2] in kinds
            or (name == RELATIONS and link.get("Id") in running)
        ]
    # Only what shapes the text is kept: the rest names the template's author, paths and notes.
    options = package.xml("word/settings.xml")
    options[:] = [option for option in options if option.tag in _KEPT_OPTIONS]
    package.drop_unlinked()
    return section


def _main_section(body: Element, heading_id: str) -> Element:
    """The last section with the most second-level headings: not the cover or the appendix."""
    best, most, headings = etree.Element(w("sectPr")), 0, 0
    running: dict[tuple[str, str | None], Element] = {}
    for element in body.xpath(
        ".//w:p/w:pPr/w:pStyle | .//w:p/w:pPr/w:sectPr | w:sectPr", namespaces={"w": W}
    ):
        if element.tag == w("pStyle"):
            headings += element.get(w("val")) == heading_id
            continue
        # A section with no header or footer of its own carries on with the one before.
        running |= {(e.tag, e.get(w("type"))): e for e in element if e.tag in _RUNNING}
        if headings >= most:
            best, most = deepcopy(element), headings
            own = [child for child in best if child.tag not in _RUNNING]
            best[:] = [*map(deepcopy, running.values()), *own]
        headings = 0
    return best


def _set_page(section: Element, look: Look, own_margins: bool) -> tuple[float, float]:
    """Fills in what the section leaves unsaid, and returns the width and height of the text."""

    def twips(centimetres: float) -> int:
        return round(20 * POINTS_PER_CM * centimetres)

    def points(path: str, attribute: str) -> float:
        return abs(float(value(section, path, attribute) or 0)) / 20

    if value(section, "w:pgSz", "w") is None:
        put(section, "pgSz", w=twips(A4[0]), h=twips(A4[1]))
    if find(section, "w:pgMar") is None:
        edge = twips(min(1.75, look.margins[0] / 2, look.margins[2] / 2))
        put(section, "pgMar", header=edge, footer=edge, gutter=0)
        own_margins = True
    if own_margins:
        put(section, "pgMar", **dict(zip(_SIDES, map(twips, look.margins), strict=True)))
    top, right, bottom, left = (points("w:pgMar", side) for side in _SIDES)
    width = points("w:pgSz", "w") - left - right - points("w:pgMar", "gutter")
    columns = int(value(section, "w:cols", "num") or 1)
    width = (width - (columns - 1) * points("w:cols", "space")) / max(columns, 1)
    return width, points("w:pgSz", "h") - top - bottom


def _wants_page_numbers(package: Package, section: Element) -> bool:
    """Whether the section has no footer, and no page number in a header."""
    headers = (data for name, data in package.parts.items() if name.startswith("word/header"))
    return find(section, "w:footerReference") is None and not any(b"PAGE" in h for h in headers)


def _add_page_numbers(package: Package, section: Element, styles: Styles) -> None:
    link = package.add("word/footer1.xml", "footer", (_PARTS / "footer.xml").read_bytes())
    footer, _ = package.linked(package.main, link) or ("", b"")
    put(package.xml(footer), "p/pPr/pStyle", val=styles.ids["footer"])
    attributes = {w("type"): "default", f"{{{R}}}id": link}
    insert(section, etree.Element(w("footerReference"), attributes))
