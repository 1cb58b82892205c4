"""Updates figures and equations, and deletes the captions of what is gone."""

import re
from collections import defaultdict
from copy import deepcopy

from reportgen.document.package import Package
from reportgen.refresh.anchors import Anchor
from reportgen.refresh.formulas import fingerprint
from reportgen.refresh.job import Job
from reportgen.refresh.names import NONE, Kind
from reportgen.refresh.ooxml import (
    CELL,
    EMBED,
    MATH,
    PPR,
    ROW,
    WP,
    A,
    Element,
    clean_copy,
    content_of,
    element,
    enclosing,
    leaves_in,
    remove,
)

_NUMBER = re.compile(r"[\d\s()（）.\-–—]*")
_PNG = b"\x89PNG"


def update_figures(job: Job) -> None:
    for old in job.thesis.of(Kind.FIGURE):
        new = job.fresh.first(Kind.FIGURE, old.name.slot)
        picture = _picture(old.leaves)
        if new is None:
            job.track.delete([picture])
            job.track.delete_if_empty(old.paragraph)
            job.count("figure", "deleted")
        elif new.name.source != old.name.source:
            inlines = job.copier.inlines(new, like=old)
            inlines[inlines.index(_picture(inlines))] = _in_the_same_frame(job, old, new, inlines)
            job.track.delete([picture])
            # LibreOffice tracks a paragraph's end along with a picture that stands last in it.
            if job.track.delete_if_empty(old.paragraph):
                paragraph = element("p")
                paragraph.extend([*map(clean_copy, old.paragraph.findall(PPR)), *inlines])
                old.paragraph.addnext(job.track.mark_inserted(paragraph))
            else:
                job.track.insert_after(old.end, inlines)
            job.count("figure", "replaced")


def update_equations(job: Job) -> None:
    # One equation has several versions where LibreOffice has kept both sides of an earlier change,
    # or Word has merged them into one formula.
    places: dict[tuple[str, Element], list[Anchor]] = defaultdict(list)
    for old in job.thesis.of(Kind.EQUATION):
        cell = enclosing(old.paragraph, CELL)
        places[old.name.slot, old.paragraph if cell is None else cell].append(old)
    for (slot, _), versions in places.items():
        new = job.fresh.first(Kind.EQUATION, slot)
        if new is None:
            for old in versions:
                _delete_equation(job, old)
        elif any(old.name.source != new.name.source for old in versions):
            _replace_equation(job, versions, new)


def _replace_equation(job: Job, versions: list[Anchor], new: Anchor) -> None:
    formulas = list(dict.fromkeys(formula for old in versions for formula in _formulas(old)))
    current = [
        formula
        for old in versions
        for formula in _formulas(old)
        if old.name.source == new.name.source
        and fingerprint(formula) == fingerprint(_formulas(new)[0])
    ]
    outdated = [formula for formula in formulas if formula not in current[:1]]
    if not outdated:
        return
    job.count("equation", "replaced")
    job.track.delete(outdated)
    if not current:
        last = versions[-1]
        insertion = job.track.insert_after(last.end, job.copier.inlines(new, like=last))
        # Word merges two display formulas that share a paragraph.
        if job.track.is_for_word and not all(map(job.track.is_withdrawn, _formulas(last))):
            job.track.break_before(insertion)


def _formulas(equation: Anchor) -> list[Element]:
    return [leaf for leaf in equation.leaves if leaf.tag in MATH]


def update_captions(job: Job) -> None:
    """Runs after the sentences, when all that is left of a deleted caption is its label."""
    for caption in job.thesis.of(Kind.CAPTION):
        slot = caption.name.slot
        if job.fresh.first(Kind.CAPTION, slot, caption.name.part) is None:
            if not any(job.track.remains(leaf) and content_of(leaf) for leaf in caption.leaves):
                _delete_label(job, caption)
        elif caption.name.part == NONE:
            is_here = job.thesis.at(Kind.FIGURE, slot) or job.thesis.at(Kind.CELL, slot)
            if not is_here and job.roster.ever_differed(slot, job.fresh_roster):
                about = job.fresh_roster.state(slot) or ""
                job.comments.ask(caption, "object_replaced", NONE, about)


def _delete_label(job: Job, caption: Anchor) -> None:
    leaves = list(leaves_in(caption.paragraph))
    job.track.delete(leaves[: leaves.index(caption.leaves[0])])
    job.track.delete_if_empty(caption.paragraph)


def _delete_equation(job: Job, old: Anchor) -> None:
    job.count("equation", "deleted")
    row = enclosing(old.paragraph, ROW)
    job.track.delete(_formulas(old))
    if row is None:
        job.track.delete_if_empty(old.paragraph)
    elif _NUMBER.fullmatch(job.remaining_text(row)):
        job.track.delete_row(row)


def _picture(nodes: list[Element]) -> Element:
    return next(node for node in nodes if node.find(".//{*}blip") is not None)


def _in_the_same_frame(job: Job, old: Anchor, new: Anchor, inlines: list[Element]) -> Element:
    """The new picture with the scale, wrapping and outline that the student gave the old one."""
    ours, theirs = _picture(inlines), deepcopy(_picture(old.leaves))
    sizes = [picture.find(f".//{WP}extent") for picture in (theirs, ours)]
    if sizes[0] is None or sizes[1] is None or len(theirs.findall(".//{*}blip")) != 1:
        return ours
    old_width, width, height = (
        _number(size, axis) for size, axis in ((sizes[0], "cx"), (sizes[1], "cx"), (sizes[1], "cy"))
    )
    pixels = _pixels_wide(job.thesis.package, old), _pixels_wide(job.fresh.package, new)
    scaled = old_width * pixels[1] // pixels[0] if all(pixels) else old_width
    scaled = min(scaled, max(old_width, width))
    for size in (sizes[0], *theirs.findall(f".//{A}xfrm/{A}ext")):
        size.attrib.update({"cx": str(scaled), "cy": str(round(height * scaled / width))})
    for crop in theirs.findall(f".//{A}srcRect"):
        remove(crop)
    for blip, source in zip(theirs.iter(f"{A}blip"), ours.iter(f"{A}blip"), strict=False):
        blip.clear()
        blip.set(EMBED, source.get(EMBED, ""))
    for drawing in theirs.iter(f"{WP}docPr"):
        drawing.set("id", job.copier.drawing_id())
    return theirs


def _number(node: Element, attribute: str) -> int:
    text = node.get(attribute, "")
    return max(int(text), 1) if text.isdecimal() else 1


def _pixels_wide(package: Package, figure: Anchor) -> int:
    blip = next(_picture(figure.leaves).iter("{*}blip"))
    _, data = package.linked(figure.story, blip.get(EMBED)) or ("", b"")
    return int.from_bytes(data[16:20]) if data.startswith(_PNG) else 0
