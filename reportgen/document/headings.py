"""Word's automatic heading numbers: the template's own list where it has one, else ours."""

from lxml import etree

from reportgen.document.package import Package
from reportgen.document.styles import HEADINGS, Styles
from reportgen.document.wordml import Element, W, find, insert, put, value, w

NUMBERED_LEVELS = 4


def number_headings(
    package: Package, styles: Styles, chapter: int | None, chapter_label: str
) -> list[bool]:
    """Returns, for each level, whether Word shows the plain decimal number that the text cites."""
    numbering = package.ensure("numbering", f'<w:numbering xmlns:w="{W}"/>'.encode())
    for level in numbering.iter(w("lvl")):
        # LibreOffice saves a level's style out of the schema's order.
        if (style := find(level, "w:pStyle")) is not None:
            level.remove(style)
            insert(level, style)
    levels = [_level_of(name, styles, numbering) for name in HEADINGS[:NUMBERED_LEVELS]]
    if chapter is None or levels[0] is None or levels[1] is None:
        _add_list(numbering, styles, chapter, chapter_label)
        return [True] * NUMBERED_LEVELS
    put(levels[0], "start", val=chapter)
    list_id = styles.inherited(HEADINGS[0], "w:pPr/w:numPr/w:numId")
    for start in numbering.iterfind(
        f"w:num[@w:numId='{list_id}']/w:lvlOverride[@w:ilvl='0']/w:startOverride", {"w": W}
    ):
        start.set(w("val"), str(chapter))
    return [_is_plain(levels[: depth + 1]) for depth in range(NUMBERED_LEVELS)]


def _level_of(name: str, styles: Styles, numbering: Element) -> Element | None:
    """The list level that numbers a heading style."""
    list_id = styles.inherited(name, "w:pPr/w:numPr/w:numId") or ""
    instance = find(numbering, f"w:num[@w:numId='{int(list_id or 0)}']")
    if instance is None:
        return None
    abstract_id = int(value(instance, "w:abstractNumId") or 0)
    definition = f"w:abstractNum[@w:abstractNumId='{abstract_id}']"
    shared = value(numbering, f"{definition}/w:numStyleLink")
    depth = int(styles.inherited(name, "w:pPr/w:numPr/w:ilvl") or HEADINGS.index(name))
    level = f"w:lvl[@w:ilvl='{depth}']"
    places = [find(instance, f"w:lvlOverride/{level}"), find(numbering, f"{definition}/{level}")]
    places += [
        find(other, level)
        for other in numbering
        if shared and value(other, "w:styleLink") == shared
    ]
    return next((place for place in places if place is not None), None)


def _is_plain(levels: list[Element | None]) -> bool:
    """Whether the last of these levels reads 3.1.2, or for a chapter holds an Arabic numeral."""
    last = levels[-1]
    if last is None:
        return False
    decimal = find(last, "w:isLgl") is not None or all(
        level is not None and value(level, "w:numFmt") == "decimal" for level in levels
    )
    pattern = (value(last, "w:lvlText") or "").strip(" .\u3000")
    return decimal and ("%1" in pattern if len(levels) == 1 else pattern == _dotted(1, len(levels)))


def _dotted(first: int, last: int) -> str:
    return ".".join(f"%{level}" for level in range(first, last + 1))


def _add_list(numbering: Element, styles: Styles, chapter: int | None, chapter_label: str) -> None:
    def next_id(tag: str, attribute: str) -> int:
        return 1 + max((int(e.get(w(attribute), 0)) for e in numbering.findall(w(tag))), default=0)

    abstract_id, list_id = next_id("abstractNum", "abstractNumId"), next_id("num", "numId")
    heading_ids = {styles.ids[name] for name in HEADINGS}
    for old in numbering.findall(".//w:lvl", {"w": W}):
        if value(old, "w:pStyle") in heading_ids:
            old.remove(put(old, "pStyle"))
    definition = insert(numbering, etree.Element(w("abstractNum")))
    definition.set(w("abstractNumId"), str(abstract_id))
    put(definition, "multiLevelType", val="multilevel")
    instance = insert(numbering, etree.Element(w("num"), {w("numId"): str(list_id)}))
    put(instance, "abstractNumId", val=abstract_id)

    numbered = HEADINGS[0 if chapter is not None else 1 : NUMBERED_LEVELS]
    for name in HEADINGS:
        if name not in numbered and styles.inherited(name, "w:pPr/w:numPr/w:numId"):
            put(styles[name], "pPr/numPr/numId", val=0)
    for depth, name in enumerate(numbered):
        is_chapter = name == HEADINGS[0]
        level = etree.SubElement(definition, w("lvl"), {w("ilvl"): str(depth)})
        put(level, "start", val=chapter if is_chapter else 1)
        put(level, "numFmt", val="decimal")
        put(level, "pStyle", val=styles.ids[name])
        put(level, "suff", val="space")
        text = chapter_label.replace("{n}", "%1") if is_chapter else _dotted(1, depth + 1)
        put(level, "lvlText", val=text + " ")
        put(level, "lvlJc", val="left")
        put(level, "pPr/ind", left=0, firstLine=0)
        put(styles[name], "pPr/numPr/ilvl", val=depth)
        put(styles[name], "pPr/numPr/numId", val=list_id)
